// Copies and clones arrays of references: overlapping either way, of other classes, and out of bounds.
public class ReferenceCopies {
    enum Color { RED, GREEN, BLUE }

    static final String[] NAMES = {"ash", "birch", null, "cedar"};

    static long copy(Object from, int start, Object to, int at, int count) {
        try {
            System.arraycopy(from, start, to, at, count);
            return 1;
        } catch (ArrayStoreException e) {
            return 2;
        } catch (IndexOutOfBoundsException e) {
            return 3;
        }
    }

    static long hash(Object[] array) {
        long h = array.getClass().getName().length();
        for (Object element : array) h = h * 31 + (element == null ? 0 : element.toString().hashCode());
        return h;
    }

    public static long run() {
        long sum = 0;
        Object[] objects = new Object[60];
        String[] strings = new String[60];
        Object[] others = {objects, objects, objects, strings, new int[60], "text"};
        for (int i = 0; i < 6000; i++) {
            objects[i % 60] = i % 50 == 0 ? (Object) i : "o" + i;
            strings[i * 7 % 60] = "s" + i;
            sum = sum * 31 + copy(others[i % 6], i * 5 % 13 - 1, others[i / 6 % 6], i * 3 % 17, i % 59 - 1);
            String[] names = NAMES.clone();
            names[i % 4] = Color.values()[i % 3].name();
            if (i % 16 == 0) sum = sum * 31 + hash(objects) + hash(strings) + hash(names) + hash(NAMES);
        }
        return sum;
    }
}
