import java.io.*;

// Reads pairs of doubles and writes the value of each StrictMath function on them, then each Math one.
public class Oracle {
    public static void main(String[] args) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(System.in.readAllBytes()));
        var out = new DataOutputStream(new BufferedOutputStream(System.out));
        while (in.available() > 0) {
            double x = in.readDouble(), y = in.readDouble();
            double[] results = {
                StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x),
                StrictMath.asin(x), StrictMath.acos(x), StrictMath.atan(x),
                StrictMath.sinh(x), StrictMath.cosh(x), StrictMath.tanh(x),
                StrictMath.log(x), StrictMath.log10(x), StrictMath.log1p(x), StrictMath.expm1(x),
                StrictMath.atan2(x, y), StrictMath.IEEEremainder(x, y),

                Math.sin(x), Math.cos(x), Math.tan(x),
                Math.asin(x), Math.acos(x), Math.atan(x),
                Math.sinh(x), Math.cosh(x), Math.tanh(x),
                Math.log(x), Math.log10(x), Math.log1p(x), Math.expm1(x),
                Math.atan2(x, y), Math.IEEEremainder(x, y),
            };
            for (double result : results) out.writeDouble(result);
        }
        out.flush();
    }
}
