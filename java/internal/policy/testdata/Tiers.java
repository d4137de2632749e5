// Each method runs long enough to be optimized, and then does what the optimized code did not expect.
public class Tiers {
    static long mix(long hash, long value) {
        return hash * 31 + value;
    }

    // Replacement in the innermost of three loops, with locals of every type and a monitor held.
    public static synchronized long nestedLoops() {
        long hash = 1;
        double half = 0.5;
        float third = 1f / 3;
        int[] cells = new int[7];
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 3; j++) {
                for (int k = 0; k < 20_000; k++) cells[k % 7] += i ^ j ^ k;
                half = half * 1.5 + cells[j];
            }
            hash = mix(hash, String.valueOf(cells[i]).length() + (long) (half * third));
        }
        return mix(hash, Thread.holdsLock(Tiers.class) ? 1 : 0);
    }

    static int rare(int i) {
        return i == 29_000 ? Integer.toString(i).length() : i & 3;
    }

    static synchronized double middle(long wide, int i) {
        return wide + 0.25 * (7 + rare(i));
    }

    // Deoptimization under two inlined frames, one of them synchronized, with operands waiting in each.
    public static long coldPathInInlinedFrames() {
        long hash = 0;
        for (int i = 0; i < 30_000; i++) hash = mix(hash, i + (long) middle(hash & 0xff, i));
        return mix(hash, Thread.holdsLock(Tiers.class) ? 1 : 0);
    }

    static class Animal {
        int legs() {
            return 4;
        }
    }

    static class Zoo {
        static Animal make(int i) {
            return i < 25_000 ? new Animal() : Aviary.make();
        }
    }

    static class Aviary {
        static final int LEGS = Integer.parseInt("2");

        static Animal make() {
            return new Animal() {
                @Override
                int legs() {
                    return LEGS;
                }
            };
        }
    }

    // A class that is loaded during a call overrides a method that the waiting frame has inlined.
    public static long lateSubclass() {
        long hash = 0;
        for (int i = 0; i < 30_000; i++) hash = mix(hash, Zoo.make(i).legs());
        return hash;
    }

    interface Step {
        int apply(int x);
    }

    static int applyAll(Step step, int x) {
        return step.apply(x) + 1;
    }

    public static long changingReceivers() {
        Step[] steps = {x -> x + 1, x -> x * 3, x -> x ^ 0x55, x -> -x, x -> x >>> 1, x -> x % 7};
        int x = 0;
        for (int i = 0; i < 180_000; i++) x = applyAll(steps[i % (1 + i / 30_000)], x + i);
        return x;
    }

    static int finallies;

    static int guarded(int[] cells, int i, Object object) {
        try {
            return cells[i] / (i - 2) + ((String) object).length();
        } catch (ArithmeticException e) {
            return -1;
        } catch (ClassCastException | NullPointerException e) {
            return -2;
        } finally {
            finallies++;
        }
    }

    public static long lateExceptions() {
        int[] cells = {5, 6, 7, 8};
        long hash = 0;
        for (int i = 0; i < 60_000; i++) {
            boolean late = i > 20_000 && i % 1_000 < 5;
            try {
                hash = mix(hash, guarded(cells, late ? i % 5 : i & 1, late && i % 3 == 0 ? cells : "text"));
            } catch (ArrayIndexOutOfBoundsException e) {
                hash = mix(hash, e.getMessage().hashCode());
            }
        }
        return mix(hash, finallies);
    }

    public static long lateOverflow() {
        long hash = 0;
        for (int i = 0; i < 50_000; i++) {
            try {
                hash = mix(hash, Math.multiplyExact(i, i));
            } catch (ArithmeticException e) {
                hash++;
            }
        }
        return hash;
    }

    static long trace(int i) {
        long hash = 0;
        if (i == 39_999) {
            for (StackTraceElement frame : new Throwable().getStackTrace()) {
                if (!frame.getMethodName().equals("main")) hash = mix(hash, frame.getMethodName().hashCode() + frame.getLineNumber());
            }
        }
        return hash;
    }

    static long traceThrough(int i) {
        return 1 + trace(i);
    }

    // Neither the frame that was replaced nor the one that deoptimized may show twice, or go missing.
    public static long stackTrace() {
        long hash = 0;
        for (int i = 0; i < 40_000; i++) hash += traceThrough(i);
        return hash;
    }

    static int depth(int n, int odd) {
        if (n == 0) return odd == 0 ? 0 : String.valueOf(odd).length();
        return 1 + depth(n - 1, odd);
    }

    public static long recursion() {
        long hash = 0;
        for (int i = 0; i < 100; i++) hash = mix(hash, depth(300, i / 90));
        return hash;
    }

    static class Table {
        static final int[] SQUARES = new int[64];
        static int filled;

        static {
            for (int i = 0; i < 40_000; i++) SQUARES[i & 63] = Helper.square(i);
        }
    }

    static class Helper {
        static int square(int i) {
            Table.filled++;
            return i * i + Table.SQUARES.length;
        }
    }

    // Code that was optimized inside an initializer is still right after it.
    public static long hotInitializer() {
        long hash = Table.SQUARES[5];
        for (int i = 0; i < 40_000; i++) hash = mix(hash, Helper.square(i));
        return mix(hash, Table.filled);
    }

    // Long array literals become tables. One has an element that is not constant, and one is thrown away half full.
    public static long literals() {
        long hash = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = {1, -2, 3, -4, 5, -6, 7, -8, 9, -10, 11, -12, -128};
            char[] chars = {'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', '\uffff', (char) i, 'n'};
            boolean[] flags = {true, false, true, true, false, false, true, false, true, true, true, false, true};
            float[] floats = {0, 1, 2, -0f, 0.1f, 5, 6, 7, 8, 9, 1e30f, Float.NaN};
            double[] doubles = {0, 1, 2, -0d, 0.1, 5, 6, 7, 8, 9, 1e300, Double.MIN_VALUE};
            try {
                long[] longs = {0, 1, -1, 1L << 40, 4, 5, 6, 7, 8, 9, 10, Long.MIN_VALUE, 12 / (19_000 - i)};
                hash = mix(hash, longs[i % 13]);
            } catch (ArithmeticException e) {
                hash++;
            }
            hash = mix(hash, bytes[i % 13]++ + chars[i % 14] + (flags[i % 13] ? 1 : 0));
            hash = mix(hash, Float.floatToIntBits(floats[i % 12]) + Double.doubleToLongBits(doubles[i % 12]));
        }
        return hash;
    }

    // So do rows of one length. Each is a new array, and a row that differs ends the table.
    public static long literalRows() {
        long hash = 0;
        for (int i = 0; i < 20_000; i++) {
            double[][] pairs = {{0, 1}, {2, -0d}, {0.1, 5}, {6, 7}, {8, 9}, {1e300, 11}, {12, i}, {14, 15}};
            byte[][] ragged = {{1, -2, 3, 4}, {5, 6, -7, 8}, {9, 10, 11, -128}, {13}, {}, null, {1, 2, 3, 4}};
            Object[] mixed = {new int[] {1, 2, 3, 4, 5, 6}, new int[] {7, 8, 9, 10, 11, 12}, "no row"};
            try {
                char[][] chars = {{'a', 'b', 'c', 'd', 'e', 'f'}, {'g', 'h', 'i', 'j', 'k', '\uffff'}, {(char) (9 / (19_000 - i))}};
                hash = mix(hash, chars[i & 1][i % 6]++ + chars[2][0]);
            } catch (ArithmeticException | OutOfMemoryError e) {
                hash++;
            }
            hash = mix(hash, Double.doubleToLongBits(pairs[i % 8][i / 8 % 2]++) + ((int[]) mixed[i & 1])[i % 6]);
            hash = mix(hash, ragged[i % 3][i % 4]++ + ragged[i % 5].length + ragged[6][3] + (ragged[5] == null ? 1 : 0));
        }
        return hash;
    }

    // The case that a switch mostly takes is tested first. The others, and a change of habit, still work.
    public static long skewedSwitch() {
        long hash = 0;
        for (int i = 0; i < 40_000; i++) {
            hash = mix(hash, switch (i % 16 == 0 || i > 35_000 ? i % 7 : 3) {
                case 0, 5 -> i;
                case 1 -> -i;
                case 3 -> i >> 2;
                case 4 -> 9;
                default -> i == 39_997 ? Integer.toString(i).length() : hash;
            });
        }
        return hash;
    }

    static int refuse(int i) {
        if (i % 5_000 > 4_996 && i > 12_000) throw new IllegalStateException("not " + i);
        return i;
    }

    // Quick code leaves a throwing block out until it is reached.
    public static long lateThrows() {
        long hash = 0;
        for (int i = -4; i < 30_000; i++) {
            try {
                if (i < 0) throw new IllegalStateException("early " + i);
                hash = mix(hash, refuse(i));
            } catch (IllegalStateException e) {
                hash = mix(hash, e.getMessage().hashCode() + e.getStackTrace()[0].getLineNumber());
            }
        }
        return hash;
    }

    public static void main(String[] args) {
        System.out.println("nestedLoops " + nestedLoops());
        System.out.println("coldPathInInlinedFrames " + coldPathInInlinedFrames());
        System.out.println("lateSubclass " + lateSubclass());
        System.out.println("changingReceivers " + changingReceivers());
        System.out.println("lateExceptions " + lateExceptions());
        System.out.println("lateOverflow " + lateOverflow());
        System.out.println("stackTrace " + stackTrace());
        System.out.println("recursion " + recursion());
        System.out.println("literals " + literals());
        System.out.println("literalRows " + literalRows());
        System.out.println("skewedSwitch " + skewedSwitch());
        System.out.println("lateThrows " + lateThrows());
        System.out.println("hotInitializer " + hotInitializer());
    }
}
