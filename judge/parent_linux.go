package judge

import "syscall"

// dieWithParent has the system kill the process even if this one is killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
