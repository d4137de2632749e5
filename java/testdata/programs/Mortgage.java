// Schedules payments with BigDecimal and java.time.
import java.math.*;
import java.security.MessageDigest;
import java.text.SimpleDateFormat;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;

public class Mortgage {
    public static void main(String[] args) throws Exception {
        BigDecimal owed = new BigDecimal("250000.00"), rate = new BigDecimal("0.0425").divide(BigDecimal.valueOf(12), MathContext.DECIMAL64);
        BigDecimal growth = BigDecimal.ONE.add(rate).pow(360, MathContext.DECIMAL128);
        BigDecimal payment = owed.multiply(rate).multiply(growth).divide(growth.subtract(BigDecimal.ONE), 2, RoundingMode.HALF_EVEN);
        LocalDate due = LocalDate.of(2024, Month.JANUARY, 31);
        for (int i = 0; i < 3; i++, due = due.plusMonths(1).with(TemporalAdjusters.lastDayOfMonth())) {
            owed = owed.add(owed.multiply(rate).setScale(2, RoundingMode.HALF_UP)).subtract(payment);
            System.out.printf("%s %s %,.2f%n", due.format(DateTimeFormatter.ofPattern("EEE d MMMM yyyy")), payment, owed);
        }
        ZonedDateTime signed = ZonedDateTime.parse("2024-03-09T18:30:00-05:00[America/New_York]");
        System.out.println(signed.plusDays(1).withZoneSameInstant(ZoneId.of("Asia/Tokyo")) + " " + Duration.between(signed, signed.plusDays(1)));
        System.out.println(Period.between(signed.toLocalDate(), due) + " " + ChronoUnit.WEEKS.between(signed.toLocalDate(), due));
        System.out.println(due.format(DateTimeFormatter.ofLocalizedDate(FormatStyle.LONG).withLocale(Locale.FRANCE)));
        System.out.println(Instant.now().isAfter(Instant.EPOCH) + " " + (LocalDate.now().getYear() > 2000));
        SimpleDateFormat old = new SimpleDateFormat("yyyy-MM-dd HH:mm zzz");
        old.setTimeZone(TimeZone.getTimeZone("UTC"));
        System.out.println(old.format(new Date(1_000_000_000_000L)) + " " + new GregorianCalendar(2000, 1, 29).get(Calendar.DAY_OF_YEAR));
        System.out.println(BigInteger.TWO.pow(127).subtract(BigInteger.ONE).isProbablePrime(20) + " " + new BigDecimal(2).sqrt(new MathContext(30)));
        System.out.println(new BigInteger(1, MessageDigest.getInstance("SHA-256").digest(payment.toString().getBytes())).toString(36));
        try {
            LocalDate.parse("2023-02-30");
        } catch (DateTimeParseException e) {
            System.out.println(e.getMessage());
        }
        System.out.println(BigDecimal.ONE.divide(new BigDecimal(3)));
    }
}
