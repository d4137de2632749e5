// Loops that search or count bits, and their look-alikes that stop early, wrap round or run out of mask.
public class BitSearchLoops {
    static int stopsBeforeEmpty(int x) { int m = 0xF0F, n = 0; for (; m != 0; m &= m - 1, x >>>= 1) { if ((x & 1) != 0) break; n++; } return m * 64 + n; }
    static int countsUntilStopped(int x) { int n = 0; for (int m = 0x2D5; m != 0; m >>>= 1, x >>>= 1) { if ((x & 1) != 0) break; n += m & 1; } return n; }
    static int wrapsRound(int x) { int i = 3; while (i < 40 && (x >>> i & 1) == 0) i++; return i; }
    static int outlivesMask(int x) { int n = 0; for (int i = 0, m = 4; i < 32; i++, m <<= 1) if ((x & m) != 0) n++; return n; }
    static int maskSmears(int x) { int n = 0; for (int i = 0, m = 1 << 31; i < 32; i++, m >>= 1) if ((x & m) != 0) n++; return n; }
    static int signsWhilePositive(int x) { int n = 0; for (; x > 0; x <<= 1) n += x >>> 31; return n + x; }
    static int highestClear(int x) { for (int i = 20; i > 2; i--) if ((x >> i & 1) == 0) return i; return -1; }
    static int repeats(int x) { int any = 6, last = 9; for (int i = 0; i < (x & 3); i++) { any |= x; last = x; } return any - last; }

    public static long run() {
        long h = 0;
        for (int turn = 0; turn < 1024; turn++) {
            int x = turn < 64 ? 1 << turn ^ -(turn >> 5) : turn * 0x9E3779B9 << turn;
            int[] results = {
                stopsBeforeEmpty(x), countsUntilStopped(x), wrapsRound(x), outlivesMask(x), maskSmears(x),
                signsWhilePositive(x), highestClear(x), repeats(x)
            };
            for (int result : results) h = h * 31 + result;
        }
        return h;
    }
}
