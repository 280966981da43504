package judge

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startGroup starts a command in a job object, and returns a function that kills the job. Windows
// also kills the job when this process ends, since that closes its handle.
func startGroup(cmd *exec.Cmd) (killAll func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	killAll = func() {
		_ = windows.CloseHandle(job)
		if cmd.Process != nil {
			_ = cmd.Process.Kill() // it may be gone already
		}
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(
		job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		killAll()
		return nil, err
	}
	// This fails only if the process has ended already, or may not be in a job. Kill then has to do.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return killAll, nil
}
