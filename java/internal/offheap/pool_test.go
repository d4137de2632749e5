package offheap

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestPoolBlocksDoNotOverlap(t *testing.T) {
	var pool Pool
	random, blocks := rand.New(rand.NewPCG(1, 2)), make([]uint64, 100)
	for range 3000 {
		i := random.IntN(len(blocks))
		if old := pool.Bytes(blocks[i]); bytes.Count(old, []byte{byte(i)}) != len(old) {
			t.Fatalf("block %d was overwritten", i)
		}
		if err := pool.Free(blocks[i]); err != nil {
			t.Fatal(err)
		}
		size := 1 + random.IntN(1<<random.IntN(19))
		blocks[i] = pool.Allocate(uint64(size))
		block := pool.Bytes(blocks[i])
		if len(block) < size || blocks[i]%16 != 0 {
			t.Fatalf("asked for %d bytes, got %d at %#x", size, len(block), blocks[i])
		}
		copy(block, bytes.Repeat([]byte{byte(i)}, len(block)))
	}
	if err := pool.Close(); err != nil || pool.Used != 0 {
		t.Errorf("Close left %d bytes, and said %v", pool.Used, err)
	}
}
