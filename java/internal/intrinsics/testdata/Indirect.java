import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;

// Reaches the plugins whose methods take or return objects: it multiplies, divides, squares and
// exponentiates numbers of every length, many of them full of carries, and compares arrays of floats.
public class Indirect {
    static BigInteger number(Random random, int bits) {
        BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
        return random.nextInt(3) == 0 ? ones.clearBit(random.nextInt(bits)) : new BigInteger(bits, random);
    }

    public static long run() {
        Random random = new Random(1);
        long sum = 0;
        for (int round = 0; round < 1500; round++) {
            BigInteger x = number(random, 1 + random.nextInt(1500)), y = number(random, 1 + random.nextInt(700));
            BigInteger odd = number(random, 2 + random.nextInt(400)).setBit(0);
            sum = sum * 31 + x.multiply(y).hashCode();
            sum = sum * 31 + Arrays.hashCode(x.divideAndRemainder(odd));
            sum = sum * 31 + x.pow(2).hashCode();
            sum = sum * 31 + x.modPow(number(random, 20), odd).hashCode();

            double[] a = random.doubles(random.nextInt(70)).toArray(), b = a.clone();
            if (round % 3 != 0 && b.length > 0) b[random.nextInt(b.length)] *= -1;
            sum = sum * 31 + Arrays.mismatch(a, b);
        }
        return sum;
    }

    public static void main(String[] args) { System.out.print(run()); }
}
