public class Sample {
    static long total(int count, long step) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += step * Integer.bitCount(i);
        return sum;
    }

    static int divide(int x) {
        return 100 / x;
    }

    static int twice(int x) {
        return x + x;
    }

    static int twice(int x, int y) {
        return -(-x) + y;
    }

    static void spin() {
        while (true) {}
    }

    public static void main(String[] args) {
        System.out.println(System.getProperty("greeting", "hello") + " " + String.join("|", args));
        if (args.length == 1) System.exit(Integer.parseInt(args[0]));
    }
}
