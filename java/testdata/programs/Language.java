// Exercises what javac compiles to invokedynamic, and the rules of initialization and dispatch.
import java.io.Serializable;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

public class Language {
    static int say(String what) {
        System.out.print(what + " ");
        return 0;
    }

    interface Plain { int P = say("Plain"); }
    interface Greeter { int G = say("Greeter"); default String greet() { return "hello " + name(); } private String name() { return "you"; } }
    interface Loud extends Greeter { @Override default String greet() { return Greeter.super.greet().toUpperCase(); } }
    static class Base implements Plain { static int b = say("Base"); static final String CONSTANT = "constant"; }
    static class Derived extends Base implements Greeter, Loud { static int d = say("Derived"); }

    sealed interface Shape permits Circle, Box {}
    record Circle(double radius) implements Shape {}
    record Box(long width, float height, char mark, boolean open, byte level, String label, int[] data) implements Shape {}
    record Nothing() {}

    enum Op implements IntBinaryOperator {
        ADD { public int applyAsInt(int a, int b) { return a + b; } },
        MUL { public int applyAsInt(int a, int b) { return a * b; } }
    }

    interface Step {
        int S = say("Step");
        Step STAY = n -> n;
        int apply(int n);
        default Step then(Step next) { return n -> next.apply(apply(n)); }
    }

    interface Source<T> { T get(); }
    interface TextSource { String get(); }
    interface Both extends Source<String>, TextSource {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Column { String name(); long width() default 8; Op[] ops() default {}; Class<?> type() default void.class; }

    record Row(int id, @Column(name = "text") String text) {}

    @Column(name = "s", ops = Op.MUL) private int secret = 7;

    public static long twice(long x) { return 2 * x; }

    public static void main(String[] args) throws Exception {
        System.out.println(Derived.CONSTANT + " " + new Derived[1].length + " " + Derived.b + " " + new Derived().greet());

        Box box = new Box(1L << 33, -0.0f, 'x', true, (byte) -1, "lid", null);
        System.out.println(box + " " + box.hashCode() + " " + new Nothing() + new Nothing().hashCode() + new Circle(1e-5));
        System.out.println(box.equals(new Box(1L << 33, 0.0f, 'x', true, (byte) -1, "lid", null)) + " " + new Circle(Double.NaN).equals(new Circle(Double.NaN)));
        short small = -3;
        System.out.println("\u0001" + small + 'c' + 1.5f + null + 2L + true + (char) 0x3b1 + box.label() + "\u0002" + 1e100);

        Step doubling = n -> 2 * n;
        System.out.println("made " + doubling.then(Step.STAY).then(n -> n + small).apply(4));

        long captured = 5;
        Function<Integer, Long> widened = Language::twice;
        ToDoubleFunction<String> unbound = String::length;
        IntFunction<int[]> arrays = int[]::new;
        BiFunction<String, Integer, Character> boxed = String::charAt;
        Supplier<Supplier<String>> nested = () -> () -> "" + captured + small + box.mark();
        Consumer<Long> dropped = Language::twice;
        dropped.accept(1L);
        Runnable marked = (Runnable & Serializable & Cloneable) () -> {};
        Both both = () -> "bridged";
        System.out.println(widened.apply(21) + " " + unbound.applyAsDouble("abc") + arrays.apply(2).length + boxed.apply("xyz", 1) + nested.get().get());
        System.out.println((marked instanceof Serializable) + " " + (marked instanceof Cloneable) + " " + ((Source<?>) both).get() + ((TextSource) both).get());
        for (Op op : Op.values()) System.out.println(switch (op) { case ADD -> "sum "; case MUL -> "product "; } + op.applyAsInt(3, 4) + op.getDeclaringClass());
        System.out.println(("a" + args.length).intern() == ("a" + args.length).intern());

        class Local {}
        for (Class<?> c : List.of(Box.class, Local.class, new Object() {}.getClass(), int[][].class, Map.Entry.class, void.class)) {
            System.out.println(c + "|" + c.getSimpleName() + "|" + c.getCanonicalName() + "|" + Modifier.toString(c.getModifiers()) + "|" + c.getSuperclass() + "|" + c.getPackageName());
        }
        System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()) + Arrays.toString(Circle.class.getRecordComponents()) + Local.class.getEnclosingMethod().getName());
        Object made = Class.forName("Language").getDeclaredConstructor().newInstance();
        Field secret = Language.class.getDeclaredField("secret");
        secret.set(made, (short) 9);
        System.out.println(secret + "=" + secret.getLong(made) + " " + Language.class.getMethod("twice", long.class).invoke(null, 4));
        Column column = secret.getAnnotation(Column.class);
        System.out.println(column.name() + column.width() + column.ops()[0] + column.type() + Row.class.getRecordComponents()[1].getAnnotation(Column.class).name());
        var proxy = (LongBinaryOperator) Proxy.newProxyInstance(Language.class.getClassLoader(), new Class<?>[] {LongBinaryOperator.class},
                (self, method, values) -> method.getName().equals("toString") ? "proxy" : (Object) ((Long) values[0] - (Long) values[1]));
        System.out.println(proxy + " " + proxy.applyAsLong(9, 2) + " " + Proxy.isProxyClass(proxy.getClass()) + Arrays.toString(Runnable.class.getAnnotations()));
        try {
            Integer.class.getMethod("parseInt", String.class).invoke(null, "x");
        } catch (InvocationTargetException e) {
            System.out.println(e.getCause());
        }
        System.out.println(Language.class.getResourceAsStream("/Language.class").read() + " " + Language.class.getClassLoader().getName() + String.class.getModule());
    }
}
