package java_test

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"github.com/goblet-jit/goblet/java"
)

// megabytes returns the process's address space and resident memory.
func megabytes(t *testing.T) (mapped, resident int) {
	debug.FreeOSMemory()
	pages := must(t, func() ([]byte, error) { return os.ReadFile("/proc/self/statm") })
	if _, err := fmt.Sscan(string(pages), &mapped, &resident); err != nil {
		t.Fatal(err)
	}
	return mapped * os.Getpagesize() >> 20, resident * os.Getpagesize() >> 20
}

func TestGarbageTakesLittleMemoryAndCloseReturnsIt(t *testing.T) {
	start(t, java.Options{}) // the first runtime grows Go's own heap
	mappedBefore, residentBefore := megabytes(t)
	r := start(t, java.Options{})
	must(t, func() (any, error) { return r.Call(t.Context(), "Embedded", "churn", 5000, 20) })
	if _, resident := megabytes(t); resident-residentBefore > 200 {
		t.Errorf("with 20 MB alive, the runtime has %d MB resident", resident-residentBefore)
	}
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	if mapped, resident := megabytes(t); resident-residentBefore > 8 || mapped-mappedBefore > 200 {
		t.Errorf("Close left %d MB resident and %d MB mapped", resident-residentBefore, mapped-mappedBefore)
	}
}
