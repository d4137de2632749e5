// Prints, for each class named on the command line, what its run method returns or throws.
public class Oracle {
    public static void main(String[] names) {
        for (String name : names) {
            Object outcome;
            try {
                var type = java.lang.invoke.MethodType.methodType(long.class);
                outcome = (long) java.lang.invoke.MethodHandles.lookup().findStatic(Class.forName(name), "run", type).invokeExact();
            } catch (Throwable e) {
                outcome = e.toString().replaceAll("[^ -~]", " ");
            }
            System.out.println(outcome);
        }
    }
}
