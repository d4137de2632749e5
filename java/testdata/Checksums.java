// Prints what run() returns for each of the classes named.
public class Checksums {
    public static void main(String[] names) throws Exception {
        for (String name : names) System.out.println(name + " " + Class.forName(name).getMethod("run").invoke(null));
    }
}
