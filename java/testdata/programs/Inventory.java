// jars: guava commons-lang3
// Keeps stock in Guava's collections.
import com.google.common.base.*;
import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.hash.Hashing;
import com.google.common.primitives.UnsignedBytes;
import com.google.common.reflect.TypeToken;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.lang3.*;
import org.apache.commons.lang3.builder.*;

public class Inventory {
    final String item = "bolt";
    final int[] bins = {1, 2};

    public static void main(String[] args) throws Exception {
        Multimap<Integer, String> byLength = Multimaps.index(Splitter.on(',').trimResults().split("nut, bolt ,gear,pin"), String::length);
        Table<String, String, Integer> stock = TreeBasedTable.create();
        stock.put("north", "nut", 4);
        stock.put("south", "nut", 9);
        System.out.println(byLength + " " + stock.column("nut") + " " + Sets.powerSet(ImmutableSet.of(1, 2, 3)).size());
        LoadingCache<Integer, String> cache = CacheBuilder.newBuilder().maximumSize(2).recordStats().build(CacheLoader.from(n -> "#" + n));
        for (int n : new int[] {1, 2, 1, 3, 2}) cache.get(n);
        System.out.println(cache.stats().hitCount() + " " + cache.stats().evictionCount());
        System.out.println(Hashing.farmHashFingerprint64().hashString("a rather long name for a part", StandardCharsets.UTF_8) + " " + Hashing.md5().hashInt(1));
        System.out.println(UnsignedBytes.lexicographicalComparator().compare(new byte[] {1, -1}, new byte[] {1, 2}) + " " + new TypeToken<List<String>>() {});
        System.out.println(ToStringBuilder.reflectionToString(new Inventory(), ToStringStyle.SHORT_PREFIX_STYLE) + EqualsBuilder.reflectionEquals(new Inventory(), new Inventory()));
        System.out.println(StringUtils.stripAccents("cr\u00e8me") + StringUtils.abbreviate("abcdefghij", 6) + ArrayUtils.toString(ArrayUtils.addAll(new int[] {1}, 2, 3)));
        Preconditions.checkArgument(stock.size() > 5, "only %s kinds in stock", stock.size());
    }
}
