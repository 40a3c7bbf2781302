package stopwatch

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel    = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel.NewProc("QueryPerformanceCounter").Addr()
	frequency = query(kernel.NewProc("QueryPerformanceFrequency").Addr())
)

func now() time.Duration {
	// Converting the whole count at once would overflow within an hour.
	count := query(counter)
	return time.Duration(count/frequency)*time.Second + time.Duration(count%frequency*int64(time.Second)/frequency)
}

// query calls one of the two functions, which never fail. Proc.Call would allocate.
func query(function uintptr) (answer int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&answer)))
	return answer
}
