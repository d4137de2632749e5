package offheap

import "golang.org/x/sys/windows"

func reserve(_, size uint64) (uint64, error) {
	base, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	return uint64(base), err
}

func commit(address, size uint64) error {
	_, err := windows.VirtualAlloc(uintptr(address), uintptr(size), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func decommit(address, size uint64) error {
	return windows.VirtualFree(uintptr(address), uintptr(size), windows.MEM_DECOMMIT)
}

func release(address, _ uint64) error {
	return windows.VirtualFree(uintptr(address), 0, windows.MEM_RELEASE)
}
