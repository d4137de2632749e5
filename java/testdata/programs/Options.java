// jars: commons-cli commons-io slf4j-api slf4j-simple
// A command-line tool that is built on common libraries.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;
import org.apache.commons.cli.*;
import org.apache.commons.io.*;
import org.slf4j.*;

public class Options {
    public static void main(String[] args) throws Exception {
        var options = new org.apache.commons.cli.Options().addOption("n", "count", true, "how many lines to write").addOption("v", "say more");
        new HelpFormatter().printHelp("tool", options, true);
        CommandLine line = new DefaultParser().parse(options, new String[] {"--count=3", "-v", "rest"});
        try {
            new DefaultParser().parse(options, new String[] {"-x"});
        } catch (ParseException e) {
            System.out.println(e);
        }
        System.setProperty("org.slf4j.simpleLogger.logFile", "System.out");
        Logger log = LoggerFactory.getLogger(Options.class);
        log.info("writing {} lines for {}", line.getOptionValue("n"), line.getArgList());

        File folder = Files.createTempDirectory("tool").toFile(), file = new File(folder, "a/b.txt");
        FileUtils.writeLines(file, "UTF-8", Collections.nCopies(3, "line"));
        FileUtils.copyFile(file, new File(folder, "c.txt"));
        System.out.println(FileUtils.sizeOfDirectory(folder) + " " + FileUtils.checksumCRC32(file) + " " + FilenameUtils.getExtension(file.getPath()));
        System.out.println(IOUtils.readLines(new FileInputStream(file), StandardCharsets.UTF_8) + " " + FileUtils.listFiles(folder, new String[] {"txt"}, true).size());
        FileUtils.deleteDirectory(folder);

        java.util.logging.Logger standard = java.util.logging.Logger.getLogger("tool");
        standard.setUseParentHandlers(false);
        var handler = new java.util.logging.StreamHandler(System.out, new java.util.logging.Formatter() {
            @Override public String format(java.util.logging.LogRecord r) { return r.getLevel() + " " + r.getSourceMethodName() + " " + formatMessage(r) + "\n"; }
        });
        standard.addHandler(handler);
        standard.log(java.util.logging.Level.WARNING, "folder exists: {0}", folder.exists());
        handler.flush();
    }
}
