//go:build unix && !linux

package judge

import "syscall"

// dieWithParent does nothing here. If this process is killed outright, the judge sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
