package JAVA.text;

import java.text.spi.DecimalFormatSymbolsProvider;
import java.util.Formatter;
import java.util.Locale;
import jdk.internal.reflect.Reflection;
import sun.util.locale.provider.LocaleProviderAdapter;

class DecimalFormatSymbols {
    private char zeroDigit, decimalSeparator, groupingSeparator, minusSign;
    private Locale locale;

    /** Formatter reads four characters, which for English need not load a hundred classes of locale data. */
    public static DecimalFormatSymbols getInstance(Locale locale) {
        boolean plain = locale.equals(Locale.US) || locale.equals(Locale.ENGLISH) || locale.equals(Locale.ROOT);
        if (!plain || Reflection.getCallerClass().getNestHost() != Formatter.class) return fromProvider(locale);
        return new DecimalFormatSymbols(locale, '0');
    }

    private DecimalFormatSymbols(Locale locale, char zero) {
        this.locale = locale;
        zeroDigit = zero;
        decimalSeparator = '.';
        groupingSeparator = ',';
        minusSign = '-';
    }

    private static DecimalFormatSymbols fromProvider(Locale locale) {
        Object symbols = LocaleProviderAdapter.getAdapter(DecimalFormatSymbolsProvider.class, locale)
                .getDecimalFormatSymbolsProvider().getInstance(locale);
        if (symbols == null) symbols = LocaleProviderAdapter.forJRE().getDecimalFormatSymbolsProvider().getInstance(locale);
        return (DecimalFormatSymbols) symbols;
    }
}
