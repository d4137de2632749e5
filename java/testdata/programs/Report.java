// Reads scores from standard input and prints a formatted report.
import java.text.*;
import java.util.*;

public class Report {
    enum Grade { A, B, C, F }

    record Student(String name, int age, double score) {
        Grade grade() { return score >= 90 ? Grade.A : score >= 80 ? Grade.B : score >= 60 ? Grade.C : Grade.F; }
    }

    public static void main(String[] args) throws ParseException {
        System.out.println("arguments: " + Arrays.toString(args));
        Scanner in = new Scanner(System.in);
        List<Student> students = new ArrayList<>();
        for (int n = in.nextInt(); n > 0; n--) students.add(new Student(in.next(), in.nextInt(), in.nextDouble()));
        in.nextLine();
        while (in.hasNextLine()) System.out.println("note: " + in.nextLine().toUpperCase());

        students.sort(Comparator.comparingDouble(Student::score).reversed().thenComparing(Student::name));
        EnumMap<Grade, Integer> counts = new EnumMap<>(Grade.class);
        for (Student s : students) {
            System.out.printf("%-8s|%3d|%7.2f|%s%n", s.name(), s.age(), s.score(), s.grade());
            counts.merge(s.grade(), 1, Integer::sum);
        }
        System.out.println(counts + " " + students.get(0) + " " + EnumSet.complementOf(EnumSet.of(Grade.valueOf("B"))));
        System.out.printf("%,d %08.3f %e %x %o %b %c %10.4s|%%%n", 1234567890L, -3.14159, 6.02e23, 48879, 8, true, 'z', "truncated");
        System.out.println(String.format(Locale.GERMANY, "%,.2f", 1234567.891));
        System.out.println(new DecimalFormat("#,##0.00;(#)").format(-98765.4321) + " " + NumberFormat.getPercentInstance().format(0.256));
        System.out.println(NumberFormat.getCurrencyInstance(Locale.US).format(1234.5) + " " + NumberFormat.getInstance().parse("1,234.5"));
        System.out.println(MessageFormat.format("{0} has {1,number,integer} {1,choice,1#point|1<points}", "Ada", 1500));
        System.out.println("caf\u00e9 \u03a3\u0391\u03a3".toLowerCase() + Normalizer.normalize("\u00e9", Normalizer.Form.NFD).length());
        System.out.println(Character.getName(0x20ac) + " " + System.getProperty("line.separator").length() + " " + Locale.getDefault());
        System.out.println(System.getProperty("java.specification.version").equals("" + Runtime.version().feature()));
        System.setProperty("report.mode", "final");
        System.out.println(System.getProperty("report.mode") + System.getProperty("absent", "!") + (System.getenv("PATH") != null));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        System.exit(3);
    }
}
