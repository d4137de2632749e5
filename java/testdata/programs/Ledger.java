// Keeps accounts in files, with java.io and java.nio.file.
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.stream.*;
import java.util.zip.*;

public class Ledger {
    static class Entry implements Serializable {
        private static final long serialVersionUID = 1;
        String who = "ada";
        long[] cents = {5, 7};
        List<String> tags = new ArrayList<>(List.of("x", "y"));
    }

    public static void main(String[] args) throws Exception {
        Path root = Files.createTempDirectory("ledger");
        try {
            streams(root.toFile());
            paths(root);
            archives(root);
        } finally {
            try (Stream<Path> all = Files.walk(root)) {
                for (Path p : all.sorted(Comparator.reverseOrder()).toList()) Files.delete(p);
            }
        }
        System.out.println(Files.exists(root));
    }

    static void streams(File root) throws Exception {
        File text = new File(root, "a.txt"), data = new File(root, "b.bin");
        try (PrintWriter out = new PrintWriter(new FileWriter(text))) { out.println("rent,1200"); }
        try (Writer out = new FileWriter(text, true)) { out.write("food,300\n"); }
        try (BufferedReader in = new BufferedReader(new FileReader(text))) {
            System.out.println(in.lines().mapToInt(l -> Integer.parseInt(l.split(",")[1])).sum());
        }
        try (DataOutputStream out = new DataOutputStream(new FileOutputStream(data))) {
            out.writeLong(1L << 40);
            out.writeUTF("total");
            out.writeDouble(2.5);
        }
        try (DataInputStream in = new DataInputStream(new FileInputStream(data))) {
            System.out.println(in.available() + " " + in.readLong() + in.readUTF() + in.readDouble() + " " + in.read());
        }
        try (RandomAccessFile file = new RandomAccessFile(data, "rw")) {
            file.seek(4);
            file.writeInt(9);
            file.setLength(8);
            file.seek(0);
            System.out.println(file.readLong() + " " + file.length() + " " + file.getFilePointer());
        }
        System.out.println(new File(root, "d/e").mkdirs() + " " + data.renameTo(new File(root, "c.bin")) + " " + text.length());
        System.out.println(new TreeSet<>(List.of(root.list())) + " " + text.canRead() + " " + data.exists());
        System.out.println(new File(root, "d/../a.txt").getCanonicalFile().equals(text.getCanonicalFile()));
        for (File bad : List.of(data, root)) {
            try {
                new FileInputStream(bad).close();
            } catch (FileNotFoundException e) {
                System.out.println(e.getMessage().replace(root.getPath(), ""));
            }
        }
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(saved)) { out.writeObject(new Entry()); }
        Entry back = (Entry) new ObjectInputStream(new ByteArrayInputStream(saved.toByteArray())).readObject();
        System.out.println(saved.size() + back.who + back.cents[1] + back.tags);
    }

    static void paths(Path root) throws IOException {
        Path file = Files.createDirectories(root.resolve("x/y")).resolve("notes.txt");
        Files.writeString(file, "one\ntw\u00f6\n");
        Files.write(file, List.of("three"), StandardOpenOption.APPEND);
        System.out.println(Files.readAllLines(file).size() + " " + Files.size(file) + " " + Files.readString(file).hashCode());
        Path moved = Files.move(Files.copy(file, root.resolve("copy")), root.resolve("moved"));
        Files.setLastModifiedTime(moved, FileTime.fromMillis(86_400_000));
        Files.setPosixFilePermissions(moved, PosixFilePermissions.fromString("rw-r-----"));
        System.out.println(Files.getLastModifiedTime(moved) + " " + PosixFilePermissions.toString(Files.getPosixFilePermissions(moved)));
        try (Stream<String> lines = Files.lines(moved)) { System.out.println(lines.map(String::length).toList()); }
        try (DirectoryStream<Path> matches = Files.newDirectoryStream(root, "*.txt")) {
            for (Path p : matches) System.out.println(root.relativize(p) + " " + Files.isRegularFile(p));
        }
        try (FileChannel channel = FileChannel.open(moved, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.allocateDirect(8).putLong(0x0102030405060708L).flip(), 2);
            ByteBuffer buffer = ByteBuffer.allocate(6);
            System.out.println(channel.read(buffer) + " " + buffer.getInt(2) + " " + channel.position());
            System.out.println(channel.map(FileChannel.MapMode.READ_ONLY, 2, 8).getLong());
        }
        for (Path bad : List.of(root.resolve("absent"), root.resolve("x"))) {
            try {
                Files.delete(bad);
            } catch (FileSystemException e) {
                System.out.println(e.getClass().getSimpleName());
            }
        }
        Properties settings = new Properties();
        settings.load(new StringReader("a=1\nb : two"));
        System.out.println(new TreeMap<>(settings));
    }

    static void archives(Path root) throws IOException {
        byte[] text = "to be or not to be ".repeat(9000).getBytes(StandardCharsets.UTF_8);
        Path gz = root.resolve("t.gz"), zip = root.resolve("t.zip");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gz))) { out.write(text); }
        try (InputStream in = new GZIPInputStream(Files.newInputStream(gz))) { System.out.println(Arrays.equals(text, in.readAllBytes())); }
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (String name : List.of("p", "q")) {
                out.putNextEntry(new ZipEntry(name));
                out.write(text, 0, 1000 * name.charAt(0));
            }
        }
        try (ZipFile archive = new ZipFile(zip.toFile())) {
            for (ZipEntry e : Collections.list(archive.entries())) System.out.println(e + " " + e.getCrc() + " " + archive.getInputStream(e).readAllBytes().length);
        }
        Adler32 sum = new Adler32();
        sum.update(text);
        System.out.println(sum.getValue());
    }
}
