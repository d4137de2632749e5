// The inner loops of scalar kernels. loops.go has the same ones in Go.
public class Loops {
    static void editDistance(byte letter, byte[] t, int[] above, int[] row) {
        for (int j = 1; j <= t.length; j++) {
            int replace = above[j - 1] + (letter == t[j - 1] ? 0 : 1);
            row[j] = Math.min(replace, Math.min(above[j], row[j - 1]) + 1);
        }
    }

    static void butterflies(double[] re, double[] im, double[] cos, double[] sin, int base, int half, int stride) {
        for (int k = 0; k < half; k++) {
            int p = base + k, q = p + half;
            double c = cos[k * stride], s = sin[k * stride];
            double x = re[q] * c + im[q] * s, y = im[q] * c - re[q] * s;
            re[q] = re[p] - x;
            im[q] = im[p] - y;
            re[p] += x;
            im[p] += y;
        }
    }

    static double matrixProduct(double[][] x, double[][] y, int i, int j, int n) {
        double sum = 0;
        for (int k = 0; k < n; k++) sum += x[i][k] * y[k][j];
        return sum;
    }

    static int rotate(int x, int n) {
        return x >>> n | x << (32 - n);
    }

    static void shaRounds(int[] s, int[] w, int[] k) {
        int a = s[0], b = s[1], c = s[2], d = s[3], e = s[4], f = s[5], g = s[6], h = s[7];
        for (int t = 0; t < 64; t++) {
            int first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (e & f ^ ~e & g) + k[t] + w[t];
            int second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b ^ a & c ^ b & c);
            h = g; g = f; f = e; e = d + first;
            d = c; c = b; b = a; a = first + second;
        }
        s[0] += a; s[1] += b; s[2] += c; s[3] += d;
        s[4] += e; s[5] += f; s[6] += g; s[7] += h;
    }

    static void sieve(boolean[] marks, int p, int n) {
        for (int m = p * p; m < n; m += p) marks[m] = true;
    }
}
