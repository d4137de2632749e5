// The class that is damaged. Each copy is renamed, which keeps its length.
public class D0000 implements Comparable<D0000> {
    static final int SEED = 12345;
    static long[] table = {1, 2, 3};
    final double weight;
    D0000 next;

    D0000(double weight, D0000 next) {
        this.weight = weight;
        this.next = next;
    }

    public int compareTo(D0000 other) {
        return weight < other.weight ? -1 : 1;
    }

    static int pick(int key, Object object) {
        switch (key) {
            case 1: return object instanceof D0000 ? 3 : 4;
            case 2: return ((String) object).length();
            default: return SEED / key;
        }
    }

    public static long run() {
        D0000 list = new D0000(0.5, new D0000(2.25f, null));
        long sum = list.compareTo(list.next);
        for (int i = 0; i < 3; i++) {
            try {
                sum = sum * 31 + table[i] + pick(i, i == 2 ? "text" : list);
            } catch (ArithmeticException e) {
                sum ^= 0x55;
            }
        }
        return sum;
    }
}
