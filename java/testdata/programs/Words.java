// Counts and rearranges words with streams and regular expressions.
import java.util.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

public class Words {
    static final String TEXT = """
        It was the best of times, it was the worst of times; write to ada@example.org
        or to bob.smith@mail.example.com before 2031-04-05, it was said.
        """;

    public static void main(String[] args) throws InterruptedException {
        references();
        List<String> words = Pattern.compile("\\W+").splitAsStream(TEXT.toLowerCase()).filter(Predicate.not(String::isBlank)).toList();
        words.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(4).forEach(System.out::println);
        Matcher mail = Pattern.compile("(?<user>[\\w.]+)@(?<host>\\p{Alpha}+(?:\\.\\w+)+)").matcher(TEXT);
        while (mail.find()) System.out.println(mail.group("user") + " at " + mail.group("host") + " " + mail.start());
        System.out.println(TEXT.lines().skip(1).findFirst().orElseThrow().replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3/$2/$1"));
        System.out.println(words.stream().mapToInt(String::length).summaryStatistics());
        System.out.println(words.stream().distinct().collect(Collectors.partitioningBy(w -> w.length() > 5, Collectors.joining("|"))));
        System.out.println(IntStream.rangeClosed(1, 100_000).parallel().filter(n -> n % 7 == 0).asLongStream().sum());
        System.out.println(words.parallelStream().map(String::toUpperCase).sorted().limit(3).toList());
        System.out.println(Stream.iterate(new int[] {0, 1}, f -> new int[] {f[1], f[0] + f[1]}).limit(10).map(f -> f[0]).toList());
        System.out.println(new Random(42).ints(5, 0, 100).boxed().toList() + " " + new SplittableRandom(1).nextInt(9) + " " + new Random(7).nextGaussian());
        System.out.println(Math.random() < 1 && UUID.randomUUID().toString().length() == 36);

        Map<Collider, Integer> crowded = new HashMap<>();
        for (int i = 0; i < 100; i++) crowded.put(new Collider(i), i);
        System.out.println(crowded.get(new Collider(64)) + " " + crowded.values().stream().limit(5).toList());
        Object[][] kinds = {new String[] {"s"}, new Integer[] {1}, new int[][] {{2}}, new Object[] {3}};
        long copied = 0;
        for (int i = 0; i < 200_000; i++) {
            Object[] copy = Arrays.copyOf(kinds[i % 4], i % 23);
            copied += copy.length + (copy.getClass() == kinds[i % 4].getClass() && (copy.length == 0 || copy[0] == kinds[i % 4][0]) ? 1 : 1000);
        }
        System.out.println(copied);
        PriorityQueue<String> queue = new PriorityQueue<>(String.CASE_INSENSITIVE_ORDER);
        queue.addAll(List.of("b", "A", "c"));
        System.out.println(queue.poll() + BitSet.valueOf(new long[] {0b1011}) + Optional.empty().or(() -> Optional.of(1)) + new WeakHashMap<>(Map.of(1, 2)));
        System.out.println(Base64.getEncoder().encodeToString(TEXT.substring(0, 9).getBytes()) + HexFormat.of().formatHex("hi".getBytes(java.nio.charset.StandardCharsets.UTF_16)));
    }

    static void references() throws InterruptedException {
        Map<Object, String> notes = new WeakHashMap<>();
        Object kept = new Object();
        notes.put(kept, "kept");
        for (int i = 0; i < 100; i++) notes.put(new Object(), "dropped");
        var soft = new java.lang.ref.SoftReference<>(new int[1]);
        var queue = new java.lang.ref.ReferenceQueue<Object>();
        var phantom = new java.lang.ref.PhantomReference<>(new Object(), queue);
        System.gc();
        while (notes.size() > 1) Thread.sleep(1);
        System.out.println(notes.get(kept) + " " + soft.get().length + " " + (queue.remove() == phantom));
        List<java.lang.ref.SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 200; i++) cache.add(new java.lang.ref.SoftReference<>(new byte[1 << 20]));
        System.out.println(cache.get(0).get());
    }

    record Collider(int id) implements Comparable<Collider> {
        @Override public int hashCode() { return 1; }
        @Override public int compareTo(Collider other) { return id - other.id; }
    }
}
