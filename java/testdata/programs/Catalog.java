// jars: plexus-utils2
// Reads and rewrites XML, and encrypts the result.
import java.io.*;
import java.net.URI;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.xml.parsers.DocumentBuilderFactory;
import org.codehaus.plexus.util.xml.*;
import org.w3c.dom.*;

public class Catalog {
    public static void main(String[] args) throws Exception {
        String xml = "<catalog><book id='1'>Go &amp; Java</book><book id='2' href='https://example.org/a/../b?q=1'/></catalog>";
        Xpp3Dom tree = Xpp3DomBuilder.build(new StringReader(xml));
        tree.getChild(0).setAttribute("id", "first");
        System.out.println(tree);
        NodeList books = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(xml.getBytes())).getElementsByTagName("book");
        System.out.println(books.item(0).getTextContent() + " " + URI.create(((Element) books.item(1)).getAttribute("href")).normalize());

        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, new byte[12]));
        System.out.println(Base64.getEncoder().encodeToString(cipher.doFinal(xml.substring(0, 40).getBytes("windows-1252"))));
    }
}
