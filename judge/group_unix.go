//go:build unix

package judge

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command in a process group of its own, and returns a function that kills the group.
func startGroup(cmd *exec.Cmd) (killAll func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		// Either may be gone already. The second is for a program that has left the group.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill()
	}, nil
}
