//go:build !unix && !windows

package judge

import "os/exec"

// startGroup starts a command, and returns a function that kills it. This system has no groups of processes.
func startGroup(cmd *exec.Cmd) (killAll func(), err error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() { _ = cmd.Process.Kill() }, nil
}
