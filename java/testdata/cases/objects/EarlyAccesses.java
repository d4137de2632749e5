// An access that a loop makes only on a condition may not be made early when that condition is what makes it safe.
public class EarlyAccesses {
    static class Node { Node next; int value; }
    static class Leaf extends Node {}
    static class Numbers { long first = 0x123456789ABCL, second = 0x123456789ABCL; }

    static final int[] TABLE = new int[16];

    static int afterCast(Object o, int[] flags) {
        int sum = o.getClass() == null ? 1 : 0;
        for (int flag : flags) if (flag > 0) sum += ((Node) o).next.value;
        return sum;
    }

    static int afterTypeTest(Object o, int[] flags) {
        int sum = o.getClass() == null ? 1 : 0;
        for (int flag : flags) {
            if (flag > 0 && o instanceof Node node) sum += node.next.value;
            sum = sum * 3 + sum / 7;
        }
        return sum;
    }

    static int belowConstantLength(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) if (i < 16) sum += TABLE[i];
        return sum;
    }

    static int belowFreshLength(int n) {
        int[] fresh = new int[100];
        for (int i = 0; i < n; i++) if (i < 100) fresh[i] = i;
        return fresh[n % 100];
    }

    public static long run() {
        Node node = new Leaf();
        node.next = node;
        node.value = TABLE[3] = 5;
        int[] some = new int[20], none = new int[20];
        for (int i = 0; i < some.length; i += 2) some[i] = 1;
        long h = 0;
        for (int turn = 0; turn < 700; turn++) {
            h = h * 31 + afterCast(node, some) + afterTypeTest(node, some) + belowConstantLength(40) + belowFreshLength(140);
        }
        return h + afterCast(new Numbers(), none) + afterTypeTest(new Numbers(), some)
            + belowConstantLength(1 << 21) + belowFreshLength(1 << 21);
    }
}
