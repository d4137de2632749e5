// Uses the concurrent classes, as libraries do, from one thread.
import java.lang.invoke.*;
import java.nio.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class Atomics {
    volatile int hits;
    double level;
    static String label = "a";

    public static void main(String[] args) throws Exception {
        AtomicBoolean flag = new AtomicBoolean();
        AtomicReference<String> name = new AtomicReference<>("x");
        AtomicIntegerArray counts = new AtomicIntegerArray(3);
        AtomicReferenceArray<String> names = new AtomicReferenceArray<>(2);
        LongAdder adder = new LongAdder();
        DoubleAdder halves = new DoubleAdder();
        for (int i = 0; i < 20_000; i++) {
            counts.addAndGet(i % 3, i);
            adder.add(i);
            halves.add(0.5);
            names.set(i % 2, "n" + i);
        }
        System.out.println(flag.compareAndSet(false, true) + " " + flag.compareAndSet(false, true) + " " + name.updateAndGet(s -> s + "y"));
        System.out.println(counts + " " + adder + " " + halves + " " + names + " " + new AtomicLong(5).accumulateAndGet(7, Math::max));

        Atomics o = new Atomics();
        AtomicIntegerFieldUpdater.newUpdater(Atomics.class, "hits").addAndGet(o, 4);
        VarHandle level = MethodHandles.lookup().findVarHandle(Atomics.class, "level", double.class);
        VarHandle text = MethodHandles.lookup().findStaticVarHandle(Atomics.class, "label", String.class);
        VarHandle chars = MethodHandles.arrayElementVarHandle(char[].class);
        VarHandle words = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        level.set(o, 2);
        char[] letters = {'a', '\uffff'};
        byte[] bytes = new byte[6];
        words.set(bytes, 1, 0x80010203);
        System.out.println(o.hits + " " + level.getAndAdd(o, 0.5) + " " + o.level + " " + text.getAndSet("b") + label + " " + (int) chars.get(letters, 1));
        System.out.println(Arrays.toString(bytes) + (long) words.get(bytes, 1) + " " + chars.compareAndExchange(letters, 0, 'a', 'z') + letters[0]);
        System.out.println(MethodHandles.byteBufferViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN).get(ByteBuffer.wrap(bytes), 2));
        for (Runnable wrong : List.<Runnable>of(() -> chars.get(letters, 2), () -> words.get(bytes, 3), () -> text.set((Object) 1), () -> level.get("no"), () -> level.get())) {
            try {
                wrong.run();
            } catch (RuntimeException e) {
                System.out.println(e.getClass().getName());
            }
        }

        ConcurrentHashMap<String, Integer> map = new ConcurrentHashMap<>();
        ConcurrentSkipListMap<Integer, String> sorted = new ConcurrentSkipListMap<>();
        for (int i = 0; i < 500; i++) sorted.put(map.merge("k" + i % 40, i, Integer::sum), "v" + i);
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(new ConcurrentLinkedQueue<>(new CopyOnWriteArrayList<>(List.of(1))));
        System.out.println(map.size() + " " + sorted.lastEntry() + " " + queue.take() + " " + queue.poll(1, TimeUnit.MILLISECONDS));
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        lock.writeLock().lock();
        lock.readLock().lock();
        System.out.println(lock.getReadHoldCount() + " " + lock.isWriteLockedByCurrentThread() + " " + ThreadLocal.withInitial(() -> 8).get());
        System.out.println(CompletableFuture.completedFuture(20).thenApply(n -> n + 1).thenCombine(CompletableFuture.completedFuture(2), (a, b) -> a * b).get());
        synchronized (o) {
            o.wait(1);
            System.out.println(Thread.holdsLock(o) + " " + Thread.currentThread().getName() + " " + (ThreadLocalRandom.current().nextInt(5) < 5));
        }
        Thread.currentThread().interrupt();
        try {
            Thread.sleep(10_000);
        } catch (InterruptedException e) {
            System.out.println(Thread.holdsLock(o) + " " + Thread.interrupted());
        }
    }
}
