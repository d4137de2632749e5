// Each xIdiom computes what xPlain does, and must optimize to the same graph.
public class Spellings {
    static long negateThriceIdiom(long x) { return -(-(-x)); }
    static long negateThricePlain(long x) { return -x; }

    static long zeroMinusDifferenceIdiom(long x, long y) { return 0 - (y - x); }
    static long zeroMinusDifferencePlain(long x, long y) { return x - y; }

    static long sumMinusAddendIdiom(long x, long y) { return (y + x) - y; }
    static long sumMinusAddendPlain(long x, long y) { return x; }

    static int cancelAcrossSumsIdiom(int x, int y, int z) { return (x + z) - (z + y); }
    static int cancelAcrossSumsPlain(int x, int y, int z) { return x - y; }

    static long cancelInChainIdiom(long x, long y, long z) { return (x - z) + (z - y) + y; }
    static long cancelInChainPlain(long x, long y, long z) { return x; }

    static long onePlusNotIdiom(long x) { return 1 + ~x; }
    static long onePlusNotPlain(long x) { return -x; }

    static long notOfPredecessorIdiom(long x) { return ~(x - 1); }
    static long notOfPredecessorPlain(long x) { return -x; }

    static int negatedNotIdiom(int x) { return -~x; }
    static int negatedNotPlain(int x) { return x + 1; }

    static int notsSubtractedIdiom(int x, int y) { return ~x - ~y; }
    static int notsSubtractedPlain(int x, int y) { return y - x; }

    static long constantsAroundIdiom(long x) { return 100 - (7 + (3 - x)); }
    static long constantsAroundPlain(long x) { return x + 90; }

    static int constantsApartIdiom(int x, int y) { return (x + 3) + (y - 10); }
    static int constantsApartPlain(int x, int y) { return x + y - 7; }

    static long factorOnRightIdiom(long x, long y, long z) { return y * x + z * x; }
    static long factorOnRightPlain(long x, long y, long z) { return (y + z) * x; }

    static int factorOfDifferenceIdiom(int x, int y, int z) { return x * y - z * x; }
    static int factorOfDifferencePlain(int x, int y, int z) { return x * (y - z); }

    static long multiplesOfOneIdiom(long x) { return x * 5 + x * 7 - x; }
    static long multiplesOfOnePlain(long x) { return x * 11; }

    static int shiftsAndAddsIdiom(int x) { return (x << 3) + (x << 1); }
    static int shiftsAndAddsPlain(int x) { return x * 10; }

    static int repeatedAdditionIdiom(int x) { return x + x + x + x + x + x + x; }
    static int repeatedAdditionPlain(int x) { return x * 7; }

    static long shiftedProductIdiom(long x) { return (3 * (x << 2)) * 5; }
    static long shiftedProductPlain(long x) { return x * 60; }

    static int negatedFactorsIdiom(int x, int y) { return -x * -y; }
    static int negatedFactorsPlain(int x, int y) { return x * y; }

    static int distributedConstantIdiom(int x) { return (x + 2) * 6 - 12; }
    static int distributedConstantPlain(int x) { return x * 6; }

    static long orPlusAndIdiom(long x, long y) { return (y | x) + (x & y); }
    static long orPlusAndPlain(long x, long y) { return x + y; }

    static long carryByDoublingIdiom(long x, long y) { return 2 * (x & y) + (y ^ x); }
    static long carryByDoublingPlain(long x, long y) { return x + y; }

    static int twiceOrMinusXorIdiom(int x, int y) { return ((x | y) << 1) - (x ^ y); }
    static int twiceOrMinusXorPlain(int x, int y) { return x + y; }

    static int sumMinusAndIdiom(int x, int y) { return x + y - (x & y); }
    static int sumMinusAndPlain(int x, int y) { return x | y; }

    static long sumMinusOrIdiom(long x, long y) { return x + y - (x | y); }
    static long sumMinusOrPlain(long x, long y) { return x & y; }

    static int sumMinusCarriesIdiom(int x, int y) { return x + y - 2 * (x & y); }
    static int sumMinusCarriesPlain(int x, int y) { return x ^ y; }

    static int xorMinusBorrowIdiom(int x, int y) { return (x ^ y) - ((~x & y) << 1); }
    static int xorMinusBorrowPlain(int x, int y) { return x - y; }

    static long orMinusXorIdiom(long x, long y) { return (x | y) - (y ^ x); }
    static long orMinusXorPlain(long x, long y) { return x & y; }

    static int minusOwnBitsIdiom(int x, int y) { return x - (x & y); }
    static int minusOwnBitsPlain(int x, int y) { return x & ~y; }

    static int andNotPlusIdiom(int x, int y) { return (x & ~y) + y; }
    static int andNotPlusPlain(int x, int y) { return x | y; }

    static int orMinusOperandIdiom(int x, int y) { return (x | y) - y; }
    static int orMinusOperandPlain(int x, int y) { return x & ~y; }

    static long deMorganOrIdiom(long x, long y) { return ~(~x | ~y); }
    static long deMorganOrPlain(long x, long y) { return x & y; }

    static long absorbOrIdiom(long x, long y) { return (y & x) | x; }
    static long absorbOrPlain(long x, long y) { return x; }

    static int xorByAndsIdiom(int x, int y) { return (x & ~y) | (y & ~x); }
    static int xorByAndsPlain(int x, int y) { return x ^ y; }

    static int xorByOrAndNandIdiom(int x, int y) { return (x | y) & ~(x & y); }
    static int xorByOrAndNandPlain(int x, int y) { return x ^ y; }

    static long xorSwappedIdiom(long x, long y) { x ^= y; y ^= x; x ^= y; return x; }
    static long xorSwappedPlain(long x, long y) { return y; }

    static int splitByMaskIdiom(int x, int y) { return (x & y) | (x & ~y); }
    static int splitByMaskPlain(int x, int y) { return x; }

    static int chooseBitsIdiom(int x, int y, int z) { return (x & z) | (y & ~z); }
    static int chooseBitsPlain(int x, int y, int z) { return y ^ ((x ^ y) & z); }

    static int commonMaskIdiom(int x, int y, int z) { return (x & z) ^ (z & y); }
    static int commonMaskPlain(int x, int y, int z) { return (x ^ y) & z; }

    static boolean booleanDeMorganIdiom(int x, int y) { return !(!(x < 3) && !(y > 5)); }
    static boolean booleanDeMorganPlain(int x, int y) { return x < 3 || y > 5; }

    static long longShiftChainIdiom(long x) { return (x >>> 20) >>> 30; }
    static long longShiftChainPlain(long x) { return x >>> 50; }

    static int signedShiftChainIdiom(int x) { return (x >> 20) >> 20; }
    static int signedShiftChainPlain(int x) { return x >> 31; }

    static int shiftedAwayIdiom(int x) { return (x << 20) << 20; }
    static int shiftedAwayPlain(int x) { return 0; }

    static long maskedLongCountIdiom(long x, int y) { return x >> (y & 63); }
    static long maskedLongCountPlain(long x, int y) { return x >> y; }

    static long countPlusWidthIdiom(long x, int y) { return x >>> (y + 64); }
    static long countPlusWidthPlain(long x, int y) { return x >>> y; }

    static int countByRemainderIdiom(int x, int y) { return x << (y % 32); }
    static int countByRemainderPlain(int x, int y) { return x << y; }

    static long clearLowByShiftsIdiom(long x) { return (x >> 12) << 12; }
    static long clearLowByShiftsPlain(long x) { return x & -4096; }

    static long clearHighByShiftsIdiom(long x) { return (x << 40) >>> 40; }
    static long clearHighByShiftsPlain(long x) { return x & 0xFFFFFF; }

    static int fieldByShiftsIdiom(int x) { return (x << 8) >>> 20; }
    static int fieldByShiftsPlain(int x) { return (x >> 12) & 0xFFF; }

    static int fieldByMaskFirstIdiom(int x) { return (x & 0xFF00) >> 8; }
    static int fieldByMaskFirstPlain(int x) { return (x >>> 8) & 0xFF; }

    static int shortByShiftsIdiom(int x) { return (x << 16) >> 16; }
    static int shortByShiftsPlain(int x) { return (short) x; }

    static long intByShiftsIdiom(long x) { return (x << 32) >> 32; }
    static long intByShiftsPlain(long x) { return (int) x; }

    static long longByteByShiftsIdiom(long x) { return x << 56 >> 56; }
    static long longByteByShiftsPlain(long x) { return (byte) x; }

    static int charByShiftsIdiom(int x) { return (x << 16) >>> 16; }
    static int charByShiftsPlain(int x) { return (char) x; }

    static int byteByBiasIdiom(int x) { return ((x & 0xFF) ^ 0x80) - 0x80; }
    static int byteByBiasPlain(int x) { return (byte) x; }

    static long rotateLongIdiom(long x) { return (x >>> 51) | (x << 13); }
    static long rotateLongPlain(long x) { return Long.rotateLeft(x, 13); }

    static int rotateRightByXorIdiom(int x) { return (x >>> 9) ^ (x << 23); }
    static int rotateRightByXorPlain(int x) { return Integer.rotateRight(x, 9); }

    static int rotateByAddingIdiom(int x) { return (x << 5) + (x >>> 27); }
    static int rotateByAddingPlain(int x) { return Integer.rotateLeft(x, 5); }

    static int rotateByNegativeCountIdiom(int x) { return (x << 5) | (x >>> -5); }
    static int rotateByNegativeCountPlain(int x) { return Integer.rotateLeft(x, 5); }

    static int rotateByMaskedShrIdiom(int x) { return (x << 8) | ((x >> 24) & 0xFF); }
    static int rotateByMaskedShrPlain(int x) { return Integer.rotateLeft(x, 8); }

    static long rotateLongVariableIdiom(long x, int y) { return (x << y) | (x >>> (64 - y)); }
    static long rotateLongVariablePlain(long x, int y) { return Long.rotateLeft(x, y); }

    static long rotateLongRightIdiom(long x, int y) { return (x << (64 - y)) | (x >>> y); }
    static long rotateLongRightPlain(long x, int y) { return Long.rotateRight(x, y); }

    static long rotateLongByNegationIdiom(long x, int y) { return (x >>> -y) | (x << y); }
    static long rotateLongByNegationPlain(long x, int y) { return Long.rotateLeft(x, y); }

    static int rotateRightVariableIdiom(int x, int y) { return (x >>> y) | (x << -y); }
    static int rotateRightVariablePlain(int x, int y) { return Integer.rotateRight(x, y); }

    static int rotateMaskedCountsIdiom(int x, int y) { return (x << (y & 31)) | (x >>> ((32 - y) & 31)); }
    static int rotateMaskedCountsPlain(int x, int y) { return Integer.rotateLeft(x, y); }

    static int rotateReducedCountIdiom(int x, int y) { y &= 31; return (x << y) | (x >>> (32 - y)); }
    static int rotateReducedCountPlain(int x, int y) { return Integer.rotateLeft(x, y); }

    static int rotateProductIdiom(int x) { x *= 0xCC9E2D51; return (x << 15) | (x >>> 17); }
    static int rotateProductPlain(int x) { return Integer.rotateLeft(x * 0xCC9E2D51, 15); }

    static int rotateTwiceIdiom(int x) { return Integer.rotateLeft(Integer.rotateRight(x, 3), 10); }
    static int rotateTwicePlain(int x) { return Integer.rotateLeft(x, 7); }

    static long divideByMinusOneIdiom(long x) { return x / -1; }
    static long divideByMinusOnePlain(long x) { return -x; }

    static long remainderByOneIdiom(long x) { return x % 1; }
    static long remainderByOnePlain(long x) { return 0; }

    static long remainderBySelfIdiom(long x) { return (x | 4) % (x | 4); }
    static long remainderBySelfPlain(long x) { return 0; }

    static boolean quotientBoundedIdiom(long x, long y) { return (x & 1023) / ((y & 7) + 4) > 255; }
    static boolean quotientBoundedPlain(long x, long y) { return false; }

    static boolean remainderBoundedIdiom(int x, int y) { return (x >>> 1) % ((y & 15) + 1) >= 16; }
    static boolean remainderBoundedPlain(int x, int y) { return false; }

    static boolean negativeQuotientIdiom(int x, int y) { return Math.max(Math.min(x, -10), -100) / ((y & 3) + 1) >= 0; }
    static boolean negativeQuotientPlain(int x, int y) { return false; }

    static long divideShiftedIdiom(long x) { return (x >>> 3) / 1024; }
    static long divideShiftedPlain(long x) { return x >>> 13; }

    static int divideCharIdiom(char x) { return x / 16; }
    static int divideCharPlain(char x) { return x >> 4; }

    static int remainderOfCharIdiom(char x) { return x % 32; }
    static int remainderOfCharPlain(char x) { return x & 31; }

    static long remainderOfMaskedIdiom(long x) { return (x & Long.MAX_VALUE) % 4096; }
    static long remainderOfMaskedPlain(long x) { return x & 4095; }

    static int divideExactlyIdiom(int x) { return (x << 4) / 8; }
    static int divideExactlyPlain(int x) { return (x << 4) >> 3; }

    static long remainderByHandLongIdiom(long x) { return x - 7 * (x / 7); }
    static long remainderByHandLongPlain(long x) { return x % 7; }

    static int remainderByHandPowerIdiom(int x) { return x - x / 16 * 16; }
    static int remainderByHandPowerPlain(int x) { return x % 16; }

    static int remainderByHandVariableIdiom(int x, int y) { return x - x / (y | 1) * (y | 1); }
    static int remainderByHandVariablePlain(int x, int y) { return x % (y | 1); }

    static int remainderByHandPositiveIdiom(int x) { x >>>= 1; return x - x / 8 * 8; }
    static int remainderByHandPositivePlain(int x) { return (x >>> 1) & 7; }

    static long quotientAndRemainderIdiom(long x) { return x / 10 * 10 + x % 10; }
    static long quotientAndRemainderPlain(long x) { return x; }

    static boolean isOddIdiom(long x) { return x % 2 != 0; }
    static boolean isOddPlain(long x) { return (x & 1) != 0; }

    static boolean isMultipleOfEightIdiom(int x) { return 0 == x % 8; }
    static boolean isMultipleOfEightPlain(int x) { return (x & 7) == 0; }

    static boolean isMultipleByHandIdiom(int x) { return x / 3 * 3 == x; }
    static boolean isMultipleByHandPlain(int x) { return x % 3 == 0; }

    static boolean isOddByAbsIdiom(int x) { return Math.abs(x % 2) == 1; }
    static boolean isOddByAbsPlain(int x) { return (x & 1) == 1; }

    static long divideChainLongIdiom(long x) { return x / 10 / 100; }
    static long divideChainLongPlain(long x) { return x / 1000; }

    static int divideChainPowersIdiom(int x) { return x / 2 / 4; }
    static int divideChainPowersPlain(int x) { return x / 8; }

    static int divideChainNegativeIdiom(int x) { return x / -3 / 7; }
    static int divideChainNegativePlain(int x) { return x / -21; }

    static int remainderChainIdiom(int x) { return x % 100 % 10; }
    static int remainderChainPlain(int x) { return x % 10; }

    static int remainderByNegativeIdiom(int x) { return x % -7; }
    static int remainderByNegativePlain(int x) { return x % 7; }

    static long floorModLongIdiom(long x) { return Math.floorMod(x, 64L); }
    static long floorModLongPlain(long x) { return x & 63; }

    static int floorModLongByIntIdiom(long x) { return Math.floorMod(x, 16); }
    static int floorModLongByIntPlain(long x) { return (int) x & 15; }

    static int floorModByTwoIdiom(int x) { return Math.floorMod(x, 2); }
    static int floorModByTwoPlain(int x) { return x & 1; }

    static int floorDivPowerIdiom(int x) { return Math.floorDiv(x, 8); }
    static int floorDivPowerPlain(int x) { return x >> 3; }

    static long floorDivLongIdiom(long x) { return Math.floorDiv(x, 1024L); }
    static long floorDivLongPlain(long x) { return x >> 10; }

    static int floorDivByTwoIdiom(int x) { return Math.floorDiv(x, 2); }
    static int floorDivByTwoPlain(int x) { return x >> 1; }

    static int floorModOfPositiveIdiom(int x) { return Math.floorMod(x & 0xFFFF, 10); }
    static int floorModOfPositivePlain(int x) { return (x & 0xFFFF) % 10; }

    static long positiveModLongIdiom(long x) { return (16 + x % 16) % 16; }
    static long positiveModLongPlain(long x) { return x & 15; }

    static int positiveModByTestIdiom(int x) { int r = x % 32; return r < 0 ? r + 32 : r; }
    static int positiveModByTestPlain(int x) { return x & 31; }

    static int positiveModByTenIdiom(int x) { return (x % 10 + 10) % 10; }
    static int positiveModByTenPlain(int x) { return Math.floorMod(x, 10); }

    static long remainderOfSmallLongIdiom(long x) { return (x >>> 60) % 100; }
    static long remainderOfSmallLongPlain(long x) { return x >>> 60; }

    static int remainderOfByteIdiom(byte x) { return x % 200; }
    static int remainderOfBytePlain(byte x) { return x; }

    static int quotientOfSmallIdiom(int x) { return (x & 63) / 64; }
    static int quotientOfSmallPlain(int x) { return 0; }

    static int divideUnsignedByHandIdiom(int x) { return (int) ((x & 0xFFFFFFFFL) / 10); }
    static int divideUnsignedByHandPlain(int x) { return Integer.divideUnsigned(x, 10); }

    static int divideUnsignedPowerIdiom(int x) { return Integer.divideUnsigned(x, 16); }
    static int divideUnsignedPowerPlain(int x) { return x >>> 4; }

    static long remainderUnsignedPowerIdiom(long x) { return Long.remainderUnsigned(x, 8); }
    static long remainderUnsignedPowerPlain(long x) { return x & 7; }

    static boolean unsignedByAddingIdiom(long x, long y) { return x + Long.MIN_VALUE < y + Long.MIN_VALUE; }
    static boolean unsignedByAddingPlain(long x, long y) { return Long.compareUnsigned(x, y) < 0; }

    static boolean unsignedByBiasGreaterIdiom(long x, long y) { return (x ^ Long.MIN_VALUE) >= (y ^ Long.MIN_VALUE); }
    static boolean unsignedByBiasGreaterPlain(long x, long y) { return Long.compareUnsigned(x, y) >= 0; }

    static boolean unsignedByWideningIdiom(int x, int y) { return (x & 0xFFFFFFFFL) > (y & 0xFFFFFFFFL); }
    static boolean unsignedByWideningPlain(int x, int y) { return Integer.compareUnsigned(x, y) > 0; }

    static boolean unsignedBySignsIdiom(int x, int y) { return (x < y) ^ (x < 0) ^ (y < 0); }
    static boolean unsignedBySignsPlain(int x, int y) { return Integer.compareUnsigned(x, y) < 0; }

    static boolean isLowerIdiom(int x) { return 'a' <= x && 'z' >= x; }
    static boolean isLowerPlain(int x) { return Integer.compareUnsigned(x - 'a', 26) < 0; }

    static boolean isUpperCharIdiom(char x) { return x <= 'Z' && x >= 'A'; }
    static boolean isUpperCharPlain(char x) { return Integer.compareUnsigned(x - 'A', 25) <= 0; }

    static boolean isOutsideIdiom(long x) { return x < 10 || x > 99; }
    static boolean isOutsidePlain(long x) { return Long.compareUnsigned(x - 10, 90) >= 0; }

    static boolean isInsideStrictlyIdiom(int x) { return x > -5 & x < 5; }
    static boolean isInsideStrictlyPlain(int x) { return Integer.compareUnsigned(x + 4, 9) < 0; }

    static boolean isIndexIdiom(int x) { return x >= 0 && x < 100; }
    static boolean isIndexPlain(int x) { return Integer.compareUnsigned(x, 100) < 0; }

    static boolean isIndexOfLengthIdiom(int x, int y) { y >>>= 1; return x >= 0 && x < y; }
    static boolean isIndexOfLengthPlain(int x, int y) { return Integer.compareUnsigned(x, y >>> 1) < 0; }

    static boolean isDigitByReturnsIdiom(int x) { if (x < '0') return false; if (x > '9') return false; return true; }
    static boolean isDigitByReturnsPlain(int x) { return Integer.compareUnsigned(x - '0', 10) < 0; }

    static boolean isOneOfThreeIdiom(int x) { return x == 5 || x == 6 || x == 7; }
    static boolean isOneOfThreePlain(int x) { return Integer.compareUnsigned(x - 5, 3) < 0; }

    static int rangeChoosesValueIdiom(int x, int y, int z) { return x >= 10 && x <= 20 ? y : z; }
    static int rangeChoosesValuePlain(int x, int y, int z) { return Integer.compareUnsigned(x - 10, 11) < 0 ? y : z; }

    static boolean compareLongsIdiom(long x, long y) { return Long.compare(x, y) > 0; }
    static boolean compareLongsPlain(long x, long y) { return x > y; }

    static boolean compareAtMostIdiom(int x, int y) { return Integer.compare(x, y) <= 0; }
    static boolean compareAtMostPlain(int x, int y) { return x <= y; }

    static boolean compareEqualIdiom(long x, long y) { return Long.compare(x, y) == 0; }
    static boolean compareEqualPlain(long x, long y) { return x == y; }

    static boolean compareIsOneIdiom(int x, int y) { return Integer.compare(x, y) == 1; }
    static boolean compareIsOnePlain(int x, int y) { return x > y; }

    static boolean compareWithConstantIdiom(int x) { return Integer.compare(x, 7) >= 0; }
    static boolean compareWithConstantPlain(int x) { return x >= 7; }

    static boolean compareShortsIdiom(short x, short y) { return Short.compare(x, y) < 0; }
    static boolean compareShortsPlain(short x, short y) { return x < y; }

    static boolean compareCharsIdiom(char x, char y) { return Character.compare(x, y) > 0; }
    static boolean compareCharsPlain(char x, char y) { return x > y; }

    static int compareByTestsIdiom(int x, int y) { return x > y ? 1 : x < y ? -1 : 0; }
    static int compareByTestsPlain(int x, int y) { return Integer.compare(x, y); }

    static int compareBySubtractingIdiom(long x, long y) { return (x > y ? 1 : 0) - (x < y ? 1 : 0); }
    static int compareBySubtractingPlain(long x, long y) { return Long.compare(x, y); }

    static int signumByTestsIdiom(int x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }
    static int signumByTestsPlain(int x) { return Integer.signum(x); }

    static int signumByCompareIdiom(int x) { return Integer.compare(x, 0); }
    static int signumByComparePlain(int x) { return Integer.signum(x); }

    static int signumLongIdiom(long x) { return x < 0 ? -1 : x == 0 ? 0 : 1; }
    static int signumLongPlain(long x) { return Long.signum(x); }

    static boolean signumThenTestIdiom(long x) { return Long.signum(x) < 0; }
    static boolean signumThenTestPlain(long x) { return x < 0; }

    static boolean signumIsPositiveIdiom(int x) { return Integer.signum(x) == 1; }
    static boolean signumIsPositivePlain(int x) { return x > 0; }

    static boolean signumIsZeroIdiom(long x) { return Long.signum(x) == 0; }
    static boolean signumIsZeroPlain(long x) { return x == 0; }

    static boolean lessOrEqualIdiom(long x, long y) { return x < y || x == y; }
    static boolean lessOrEqualPlain(long x, long y) { return x <= y; }

    static boolean neitherLessNorGreaterIdiom(int x, int y) { return !(x < y) && !(x > y); }
    static boolean neitherLessNorGreaterPlain(int x, int y) { return x == y; }

    static boolean differenceIsNotZeroIdiom(long x, long y) { return 0 != y - x; }
    static boolean differenceIsNotZeroPlain(long x, long y) { return x != y; }

    static boolean sumIsConstantIdiom(int x) { return x + 5 == 12; }
    static boolean sumIsConstantPlain(int x) { return x == 7; }

    static boolean sumsAreEqualIdiom(int x, int y, int z) { return x + z == z + y; }
    static boolean sumsAreEqualPlain(int x, int y, int z) { return x == y; }

    static boolean negationsAreEqualIdiom(long x, long y) { return -x == -y; }
    static boolean negationsAreEqualPlain(long x, long y) { return x == y; }

    static boolean notsInOrderIdiom(int x, int y) { return ~x < ~y; }
    static boolean notsInOrderPlain(int x, int y) { return x > y; }

    static boolean widenedCompareIdiom(int x, int y) { return (long) x < (long) y; }
    static boolean widenedComparePlain(int x, int y) { return x < y; }

    static boolean widenedDifferenceIdiom(int x, int y) { return (long) x - y < 0; }
    static boolean widenedDifferencePlain(int x, int y) { return x < y; }

    static boolean bitIsSetIdiom(int x) { return (x & 8) == 8; }
    static boolean bitIsSetPlain(int x) { return (x & 8) != 0; }

    static boolean shiftedBitIsSetIdiom(int x) { return ((x >> 3) & 1) == 1; }
    static boolean shiftedBitIsSetPlain(int x) { return (x & 8) != 0; }

    static boolean signBitIsSetIdiom(long x) { return x >>> 63 != 0; }
    static boolean signBitIsSetPlain(long x) { return x < 0; }

    static long impliedLongIdiom(long x) { return x < 0 ? (x < 5 ? 1 : 2) : 3; }
    static long impliedLongPlain(long x) { return x < 0 ? 1 : 3; }

    static int impliedFalseIdiom(int x) { if (x >= 100) { if (x < 50) return 7; return 8; } return 9; }
    static int impliedFalsePlain(int x) { return x >= 100 ? 8 : 9; }

    static int impliedByEqualityIdiom(int x) { return x == 4 ? (x > 3 ? 10 : 20) : 30; }
    static int impliedByEqualityPlain(int x) { return x == 4 ? 10 : 30; }

    static int impliedInElseIdiom(int x) { return x > 5 ? 40 : x > 10 ? 50 : 60; }
    static int impliedInElsePlain(int x) { return x > 5 ? 40 : 60; }

    static int impliedByOrderIdiom(int x, int y) { return x < y ? (x <= y ? 11 : 22) : 33; }
    static int impliedByOrderPlain(int x, int y) { return x < y ? 11 : 33; }

    static boolean impliedConjunctIdiom(int x) { return x > 10 && x > 5; }
    static boolean impliedConjunctPlain(int x) { return x > 10; }

    static long maxByTestIdiom(long x, long y) { return x >= y ? x : y; }
    static long maxByTestPlain(long x, long y) { return Math.max(x, y); }

    static int minByAssignmentIdiom(int x, int y) { if (y < x) x = y; return x; }
    static int minByAssignmentPlain(int x, int y) { return Math.min(x, y); }

    static int maxWithConstantIdiom(int x) { return x > 7 ? x : 7; }
    static int maxWithConstantPlain(int x) { return Math.max(x, 7); }

    static int maxWithZeroIdiom(int x) { return x < 0 ? 0 : x; }
    static int maxWithZeroPlain(int x) { return Math.max(x, 0); }

    static long minWithZeroIdiom(long x) { return x <= 0 ? x : 0; }
    static long minWithZeroPlain(long x) { return Math.min(x, 0); }

    static int maxWithOneIdiom(int x) { return x <= 0 ? 1 : x; }
    static int maxWithOnePlain(int x) { return Math.max(x, 1); }

    static int clampByTestsIdiom(int x) { return x < 0 ? 0 : x > 255 ? 255 : x; }
    static int clampByTestsPlain(int x) { return Math.min(Math.max(x, 0), 255); }

    static int clampFromAboveIdiom(int x) { return x > 100 ? 100 : x < -100 ? -100 : x; }
    static int clampFromAbovePlain(int x) { return Math.max(-100, Math.min(100, x)); }

    static int maxZeroByMaskIdiom(int x) { return x & ~(x >> 31); }
    static int maxZeroByMaskPlain(int x) { return Math.max(x, 0); }

    static long absLongByMaskIdiom(long x) { long m = x >> 63; return (x + m) ^ m; }
    static long absLongByMaskPlain(long x) { return Math.abs(x); }

    static long absLongByXorIdiom(long x) { long m = x >> 63; return (m ^ x) - m; }
    static long absLongByXorPlain(long x) { return Math.abs(x); }

    static long absByPositiveTestIdiom(long x) { return x > 0 ? x : -x; }
    static long absByPositiveTestPlain(long x) { return Math.abs(x); }

    static int absByInclusiveTestIdiom(int x) { return x >= 0 ? x : 0 - x; }
    static int absByInclusiveTestPlain(int x) { return Math.abs(x); }

    static int absByMaxIdiom(int x) { return Math.max(x, -x); }
    static int absByMaxPlain(int x) { return Math.abs(x); }

    static int absByFactorIdiom(int x) { return x * (1 | x >> 31); }
    static int absByFactorPlain(int x) { return Math.abs(x); }

    static int absOfDifferenceIdiom(int x, int y) { int d = x - y; return d < 0 ? -d : d; }
    static int absOfDifferencePlain(int x, int y) { return Math.abs(x - y); }

    static int absOfDifferenceByMaskIdiom(int x, int y) { int d = x - y, m = d >> 31; return (d ^ m) - m; }
    static int absOfDifferenceByMaskPlain(int x, int y) { return Math.abs(x - y); }

    static int absOfSumIdiom(int x) { x += 3; return x < 0 ? -x : x; }
    static int absOfSumPlain(int x) { return Math.abs(x + 3); }

    static int absOfAbsIdiom(int x) { return Math.abs(-Math.abs(x)); }
    static int absOfAbsPlain(int x) { return Math.abs(x); }

    static int maxByMaskIdiom(int x, int y) { return x ^ ((x ^ y) & -(x < y ? 1 : 0)); }
    static int maxByMaskPlain(int x, int y) { return Math.max(x, y); }

    static long minLongByMaskIdiom(long x, long y) { return y ^ ((y ^ x) & (x < y ? -1L : 0L)); }
    static long minLongByMaskPlain(long x, long y) { return Math.min(x, y); }

    static long maxLongByIntMaskIdiom(long x, long y) { return x ^ ((x ^ y) & -(x < y ? 1 : 0)); }
    static long maxLongByIntMaskPlain(long x, long y) { return Math.max(x, y); }

    static int minByAddedMaskIdiom(int x, int y) { return y + ((x - y) & -(x <= y ? 1 : 0)); }
    static int minByAddedMaskPlain(int x, int y) { return Math.min(x, y); }

    static int minOfShortsByMaskIdiom(short x, short y) { return y + ((x - y) & ((x - y) >> 31)); }
    static int minOfShortsByMaskPlain(short x, short y) { return Math.min(x, y); }

    static long maxPlusMinIdiom(long x, long y) { return Math.max(x, y) + Math.min(y, x); }
    static long maxPlusMinPlain(long x, long y) { return x + y; }

    static int sumMinusMinIdiom(int x, int y) { return x + y - Math.min(x, y); }
    static int sumMinusMinPlain(int x, int y) { return Math.max(x, y); }

    static int minOfMaxIdiom(int x, int y) { return Math.min(x, Math.max(y, x)); }
    static int minOfMaxPlain(int x, int y) { return x; }

    static long signMaskLongIdiom(long x) { return x >= 0 ? 0 : -1; }
    static long signMaskLongPlain(long x) { return x >> 63; }

    static long signMaskOfLongsIdiom(long x) { return x < 0 ? -1L : 0L; }
    static long signMaskOfLongsPlain(long x) { return x >> 63; }

    static int signBitIdiom(int x) { return x < 0 ? 1 : 0; }
    static int signBitPlain(int x) { return x >>> 31; }

    static int signBitOfLongIdiom(long x) { return x < 0 ? 1 : 0; }
    static int signBitOfLongPlain(long x) { return (int) (x >>> 63); }

    static int negatedSignBitIdiom(int x) { return -(x >>> 31); }
    static int negatedSignBitPlain(int x) { return x >> 31; }

    static int lowBitByTestIdiom(int x) { return (x & 1) != 0 ? 1 : 0; }
    static int lowBitByTestPlain(int x) { return x & 1; }

    static int countLongBitsIdiom(long x) {
        x -= (x >>> 1) & 0x5555555555555555L;
        x = (x & 0x3333333333333333L) + ((x >>> 2) & 0x3333333333333333L);
        x = (x + (x >>> 4)) & 0x0F0F0F0F0F0F0F0FL;
        return (int) ((x * 0x0101010101010101L) >>> 56);
    }
    static int countLongBitsPlain(long x) { return Long.bitCount(x); }

    static int countBitsByAddingIdiom(int x) {
        x = x - ((x >>> 1) & 0x55555555);
        x = (x & 0x33333333) + ((x >>> 2) & 0x33333333);
        x = (x + (x >>> 4)) & 0x0F0F0F0F;
        x += x >>> 8;
        x += x >>> 16;
        return x & 0x3F;
    }
    static int countBitsByAddingPlain(int x) { return Integer.bitCount(x); }

    static int countLongBitsByAddingIdiom(long x) {
        x = x - ((x >>> 1) & 0x5555555555555555L);
        x = (x & 0x3333333333333333L) + ((x >>> 2) & 0x3333333333333333L);
        x = (x + (x >>> 4)) & 0x0F0F0F0F0F0F0F0FL;
        x += x >>> 8;
        x += x >>> 16;
        x += x >>> 32;
        return (int) x & 0x7F;
    }
    static int countLongBitsByAddingPlain(long x) { return Long.bitCount(x); }

    static int countBitsByMasksIdiom(int x) {
        x = (x & 0x55555555) + ((x >> 1) & 0x55555555);
        x = (x & 0x33333333) + ((x >> 2) & 0x33333333);
        x = (x & 0x0F0F0F0F) + ((x >> 4) & 0x0F0F0F0F);
        x = (x & 0x00FF00FF) + ((x >> 8) & 0x00FF00FF);
        return (x & 0xFFFF) + ((x >> 16) & 0xFFFF);
    }
    static int countBitsByMasksPlain(int x) { return Integer.bitCount(x); }

    static int countBitsBySignedShiftsIdiom(int x) {
        x -= (x >> 1) & 0x55555555;
        x = ((x >> 2) & 0x33333333) + (x & 0x33333333);
        return (((x >> 4) + x) & 0x0F0F0F0F) * 0x01010101 >> 24;
    }
    static int countBitsBySignedShiftsPlain(int x) { return Integer.bitCount(x); }

    static int countBitsByNibblesIdiom(int x) {
        int n = (x >>> 1) & 0x77777777;
        x -= n;
        n = (n >>> 1) & 0x77777777;
        x -= n;
        n = (n >>> 1) & 0x77777777;
        x -= n;
        return ((x + (x >>> 4)) & 0x0F0F0F0F) * 0x01010101 >>> 24;
    }
    static int countBitsByNibblesPlain(int x) { return Integer.bitCount(x); }

    static int countBitsByRemainderIdiom(int x) {
        x -= (x >>> 1) & 0x55555555;
        x = (x & 0x33333333) + ((x >>> 2) & 0x33333333);
        return ((x + (x >>> 4)) & 0x0F0F0F0F) % 255;
    }
    static int countBitsByRemainderPlain(int x) { return Integer.bitCount(x); }

    static int countDifferingBitsIdiom(int x, int y) {
        x ^= y;
        x -= (x >>> 1) & 0x55555555;
        x = (x & 0x33333333) + ((x >>> 2) & 0x33333333);
        return ((x + (x >>> 4)) & 0x0F0F0F0F) * 0x01010101 >>> 24;
    }
    static int countDifferingBitsPlain(int x, int y) { return Integer.bitCount(x ^ y); }

    static int countLongBitsInLoopIdiom(long x) { int n = 0; while (x != 0) { n++; x &= x - 1; } return n; }
    static int countLongBitsInLoopPlain(long x) { return Long.bitCount(x); }

    static int countBitsByShiftingIdiom(int x) { int n = 0; for (; x != 0; x >>>= 1) n += x & 1; return n; }
    static int countBitsByShiftingPlain(int x) { return Integer.bitCount(x); }

    static int countBitsByTestingIdiom(long x) { int n = 0; while (x != 0) { if ((x & 1) != 0) n++; x >>>= 1; } return n; }
    static int countBitsByTestingPlain(long x) { return Long.bitCount(x); }

    static int countBitsByIndexIdiom(int x) { int n = 0; for (int i = 0; i < 32; i++) n += (x >>> i) & 1; return n; }
    static int countBitsByIndexPlain(int x) { return Integer.bitCount(x); }

    static int countBitsByLowestIdiom(int x) { int n = 0; for (; x != 0; x -= x & -x) n++; return n; }
    static int countBitsByLowestPlain(int x) { return Integer.bitCount(x); }

    static int parityByFoldingIdiom(int x) {
        x ^= x >>> 16;
        x ^= x >>> 8;
        x ^= x >>> 4;
        x ^= x >>> 2;
        x ^= x >>> 1;
        return x & 1;
    }
    static int parityByFoldingPlain(int x) { return Integer.bitCount(x) & 1; }

    static int swapBytesInStepsIdiom(int x) {
        x = (x & 0x00FF00FF) << 8 | (x >>> 8) & 0x00FF00FF;
        return x << 16 | x >>> 16;
    }
    static int swapBytesInStepsPlain(int x) { return Integer.reverseBytes(x); }

    static int swapBytesByAddingIdiom(int x) {
        return ((x >> 24) & 0xFF) + ((x >> 8) & 0xFF00) + ((x << 8) & 0xFF0000) + ((x & 0xFF) << 24);
    }
    static int swapBytesByAddingPlain(int x) { return Integer.reverseBytes(x); }

    static int swapBytesOneByOneIdiom(int x) {
        return (x & 0xFF) << 24 | (x >> 8 & 0xFF) << 16 | (x >> 16 & 0xFF) << 8 | x >> 24 & 0xFF;
    }
    static int swapBytesOneByOnePlain(int x) { return Integer.reverseBytes(x); }

    static long swapLongBytesIdiom(long x) {
        x = (x & 0x00FF00FF00FF00FFL) << 8 | (x >>> 8) & 0x00FF00FF00FF00FFL;
        return x << 48 | (x & 0xFFFF0000L) << 16 | (x >>> 16) & 0xFFFF0000L | x >>> 48;
    }
    static long swapLongBytesPlain(long x) { return Long.reverseBytes(x); }

    static long swapLongBytesOneByOneIdiom(long x) {
        return x << 56 | (x & 0xFF00L) << 40 | (x & 0xFF0000L) << 24 | (x & 0xFF000000L) << 8 | (x >>> 8) & 0xFF000000L | (x >>> 24) & 0xFF0000L | (x >>> 40) & 0xFF00L | x >>> 56;
    }
    static long swapLongBytesOneByOnePlain(long x) { return Long.reverseBytes(x); }

    static long swapLongBytesByHalvesIdiom(long x) {
        return (long) Integer.reverseBytes((int) x) << 32 | Integer.reverseBytes((int) (x >>> 32)) & 0xFFFFFFFFL;
    }
    static long swapLongBytesByHalvesPlain(long x) { return Long.reverseBytes(x); }

    static short swapShortBytesIdiom(short x) { return (short) (x << 8 | (x >> 8) & 0xFF); }
    static short swapShortBytesPlain(short x) { return Short.reverseBytes(x); }

    static char swapCharBytesIdiom(char x) { return (char) (x >>> 8 | x << 8); }
    static char swapCharBytesPlain(char x) { return Character.reverseBytes(x); }

    static int reverseBitsIdiom(int x) {
        x = (x & 0x55555555) << 1 | (x >>> 1) & 0x55555555;
        x = (x & 0x33333333) << 2 | (x >>> 2) & 0x33333333;
        x = (x & 0x0F0F0F0F) << 4 | (x >>> 4) & 0x0F0F0F0F;
        return x << 24 | (x & 0xFF00) << 8 | (x >>> 8) & 0xFF00 | x >>> 24;
    }
    static int reverseBitsPlain(int x) { return Integer.reverse(x); }

    static long reverseLongBitsIdiom(long x) {
        x = (x & 0x5555555555555555L) << 1 | (x >>> 1) & 0x5555555555555555L;
        x = (x & 0x3333333333333333L) << 2 | (x >>> 2) & 0x3333333333333333L;
        x = (x & 0x0F0F0F0F0F0F0F0FL) << 4 | (x >>> 4) & 0x0F0F0F0F0F0F0F0FL;
        return Long.reverseBytes(x);
    }
    static long reverseLongBitsPlain(long x) { return Long.reverse(x); }

    static int reverseBitsFromHalvesIdiom(int x) {
        x = x >>> 16 | x << 16;
        x = (x & 0xFF00FF00) >>> 8 | (x & 0x00FF00FF) << 8;
        x = (x & 0xF0F0F0F0) >>> 4 | (x & 0x0F0F0F0F) << 4;
        x = (x & 0xCCCCCCCC) >>> 2 | (x & 0x33333333) << 2;
        return (x & 0xAAAAAAAA) >>> 1 | (x & 0x55555555) << 1;
    }
    static int reverseBitsFromHalvesPlain(int x) { return Integer.reverse(x); }

    static int widthOfLongInLoopIdiom(long x) { int n = 0; while (x != 0) { x >>>= 1; n++; } return n; }
    static int widthOfLongInLoopPlain(long x) { return 64 - Long.numberOfLeadingZeros(x); }

    static int leadingZerosInLoopIdiom(int x) { int n = 32; for (; x != 0; x >>>= 1) n--; return n; }
    static int leadingZerosInLoopPlain(int x) { return Integer.numberOfLeadingZeros(x); }

    static int trailingZerosByShiftingLeftIdiom(long x) { int n = 64; for (; x != 0; x <<= 1) n--; return n; }
    static int trailingZerosByShiftingLeftPlain(long x) { return Long.numberOfTrailingZeros(x); }

    static int leadingZerosBySmearIdiom(int x) {
        x |= x >> 1;
        x |= x >> 2;
        x |= x >> 4;
        x |= x >> 8;
        x |= x >> 16;
        return Integer.bitCount(~x);
    }
    static int leadingZerosBySmearPlain(int x) { return Integer.numberOfLeadingZeros(x); }

    static int leadingZerosOfLongBySmearIdiom(long x) {
        x |= x >>> 1;
        x |= x >>> 2;
        x |= x >>> 4;
        x |= x >>> 8;
        x |= x >>> 16;
        x |= x >>> 32;
        return 64 - Long.bitCount(x);
    }
    static int leadingZerosOfLongBySmearPlain(long x) { return Long.numberOfLeadingZeros(x); }

    static int highestOneBySmearIdiom(int x) {
        x |= x >> 1;
        x |= x >> 2;
        x |= x >> 4;
        x |= x >> 8;
        x |= x >> 16;
        return x - (x >>> 1);
    }
    static int highestOneBySmearPlain(int x) { return Integer.highestOneBit(x); }

    static int leadingZerosBySearchIdiom(int x) {
        if (x == 0) return 32;
        int n = 1;
        if (x >>> 16 == 0) { n += 16; x <<= 16; }
        if (x >>> 24 == 0) { n += 8; x <<= 8; }
        if (x >>> 28 == 0) { n += 4; x <<= 4; }
        if (x >>> 30 == 0) { n += 2; x <<= 2; }
        return n - (x >>> 31);
    }
    static int leadingZerosBySearchPlain(int x) { return Integer.numberOfLeadingZeros(x); }

    static int trailingZerosBySearchIdiom(int x) {
        if (x == 0) return 32;
        int n = 0;
        if ((x & 0xFFFF) == 0) { n += 16; x >>>= 16; }
        if ((x & 0xFF) == 0) { n += 8; x >>>= 8; }
        if ((x & 0xF) == 0) { n += 4; x >>>= 4; }
        if ((x & 3) == 0) { n += 2; x >>>= 2; }
        return n + (~x & 1);
    }
    static int trailingZerosBySearchPlain(int x) { return Integer.numberOfTrailingZeros(x); }

    static int trailingZerosByCountIdiom(long x) { return Long.bitCount((x & -x) - 1); }
    static int trailingZerosByCountPlain(long x) { return Long.numberOfTrailingZeros(x); }

    static int trailingZerosByLeadingIdiom(int x) { return 32 - Integer.numberOfLeadingZeros(~x & (x - 1)); }
    static int trailingZerosByLeadingPlain(int x) { return Integer.numberOfTrailingZeros(x); }

    static int lowestOneByClearingIdiom(int x) { return x & ~(x - 1); }
    static int lowestOneByClearingPlain(int x) { return Integer.lowestOneBit(x); }

    static long highProductByHalvesIdiom(long x, long y) {
        long a = x >> 32, b = x & 0xFFFFFFFFL, c = y >> 32, d = y & 0xFFFFFFFFL;
        long t = a * d + (b * d >>> 32);
        return a * c + (t >> 32) + ((t & 0xFFFFFFFFL) + b * c >> 32);
    }
    static long highProductByHalvesPlain(long x, long y) { return Math.multiplyHigh(x, y); }

    static long knownLongBitsIdiom(long x) { return ((x << 8) | 0x0F) & 0xF0; }
    static long knownLongBitsPlain(long x) { return 0; }

    static int knownOnesIdiom(int x) { return ((x | 0xF0) >>> 4) & 15; }
    static int knownOnesPlain(int x) { return 15; }

    static int redundantMaskIdiom(int x) { return (x >>> 24) & 0xFF; }
    static int redundantMaskPlain(int x) { return x >>> 24; }

    static boolean oddIsNeverZeroIdiom(int x) { return (x * 2 + 1) == 0; }
    static boolean oddIsNeverZeroPlain(int x) { return false; }

    static int maskedSumIdiom(int x, int y) { return ((x & 0xFF) + (y << 8)) & 0xFF; }
    static int maskedSumPlain(int x, int y) { return x & 0xFF; }

    static short narrowedTwiceIdiom(long x) { return (short) (int) x; }
    static short narrowedTwicePlain(long x) { return (short) x; }

    static byte byteThroughLongIdiom(int x) { return (byte) (long) (short) x; }
    static byte byteThroughLongPlain(int x) { return (byte) x; }

    static int narrowedProductIdiom(int x, int y) { return (int) ((long) x * y); }
    static int narrowedProductPlain(int x, int y) { return x * y; }

    static int narrowedMixIdiom(int x, int y) { return (int) (((long) x - y ^ 5L) * 3L); }
    static int narrowedMixPlain(int x, int y) { return (x - y ^ 5) * 3; }

    static byte narrowedByteSumIdiom(int x, int y) { return (byte) ((byte) x + (byte) y); }
    static byte narrowedByteSumPlain(int x, int y) { return (byte) (x + y); }

    static short maskBeforeCastIdiom(int x) { return (short) (x & 0xFFFF); }
    static short maskBeforeCastPlain(int x) { return (short) x; }

    static int unsignedShortIdiom(int x) { return 0xFFFF & (short) x; }
    static int unsignedShortPlain(int x) { return (char) x; }

    static long unsignedIntIdiom(long x) { return (int) x & 0xFFFFFFFFL; }
    static long unsignedIntPlain(long x) { return x & 0xFFFFFFFFL; }

    static long unsignedIntByShiftsIdiom(int x) { return (long) x << 32 >>> 32; }
    static long unsignedIntByShiftsPlain(int x) { return Integer.toUnsignedLong(x); }

    static long unsignedByteToLongIdiom(int x) { return (byte) x & 0xFFL; }
    static long unsignedByteToLongPlain(int x) { return x & 0xFF; }

    static int unsignedByteByTestIdiom(byte x) { return x < 0 ? x + 256 : x; }
    static int unsignedByteByTestPlain(byte x) { return x & 0xFF; }

    static float negateFloatTwiceIdiom(float x) { return -(-x); }
    static float negateFloatTwicePlain(float x) { return x; }

    static float divideFloatByPowerIdiom(float x) { return x / 0.25f; }
    static float divideFloatByPowerPlain(float x) { return x * 4f; }

    static double divideByOneDoubleIdiom(double x) { return 1.0 * x / 1.0 - 0.0; }
    static double divideByOneDoublePlain(double x) { return x; }

    static float plusNegatedIdiom(float x, float y) { return -y + x; }
    static float plusNegatedPlain(float x, float y) { return x - y; }

    static double negatedProductIdiom(double x, double y) { return -x * -y; }
    static double negatedProductPlain(double x, double y) { return x * y; }

    static double timesMinusOneIdiom(double x) { return x * -1.0; }
    static double timesMinusOnePlain(double x) { return -x; }

    static double timesTwoIdiom(double x) { return 2.0 * x; }
    static double timesTwoPlain(double x) { return x + x; }

    static double absOfNegatedIdiom(double x) { return Math.abs(-x); }
    static double absOfNegatedPlain(double x) { return Math.abs(x); }

    static float productThroughDoubleIdiom(float x, float y) { return (float) ((double) x * (double) y); }
    static float productThroughDoublePlain(float x, float y) { return x * y; }

    static float quotientThroughDoubleIdiom(float x, float y) { return (float) ((double) x / y); }
    static float quotientThroughDoublePlain(float x, float y) { return x / y; }

    static float halfThroughDoubleIdiom(float x) { return (float) (x * 0.5); }
    static float halfThroughDoublePlain(float x) { return x * 0.5f; }

    static float floatThereAndBackIdiom(float x) { return (float) (double) x; }
    static float floatThereAndBackPlain(float x) { return x; }

    static boolean compareThroughDoubleIdiom(float x, float y) { return (double) x < (double) y; }
    static boolean compareThroughDoublePlain(float x, float y) { return x < y; }

    static boolean doubleAtMostIdiom(double x, double y) { return x < y || x == y; }
    static boolean doubleAtMostPlain(double x, double y) { return x <= y; }

    static long intThroughDoubleToLongIdiom(int x) { return (long) (double) x; }
    static long intThroughDoubleToLongPlain(int x) { return x; }

    static int shortThroughFloatIdiom(int x) { return (int) (float) (short) x; }
    static int shortThroughFloatPlain(int x) { return (short) x; }

    static int shortParameterThroughFloatIdiom(short x) { return (int) (float) x; }
    static int shortParameterThroughFloatPlain(short x) { return x; }

    static long maskedLongThroughDoubleIdiom(long x) { return (long) (double) (x & 0xFFFFFFFFFFL); }
    static long maskedLongThroughDoublePlain(long x) { return x & 0xFFFFFFFFFFL; }

    static double doubleThroughLongIdiom(int x) { return (double) (long) x; }
    static double doubleThroughLongPlain(int x) { return x; }

    static float floatBitsAndBackIdiom(float x) { return Float.intBitsToFloat(Float.floatToRawIntBits(x)); }
    static float floatBitsAndBackPlain(float x) { return x; }

    static double absByBitsIdiom(double x) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & Long.MAX_VALUE);
    }
    static double absByBitsPlain(double x) { return Math.abs(x); }

    static int unpackLowIdiom(int x, int y) { return (int) ((long) x << 32 | y & 0xFFFFFFFFL); }
    static int unpackLowPlain(int x, int y) { return y; }

    static int unpackHighSignedIdiom(int x, int y) { return (int) (((y & 0xFFFFFFFFL) + ((long) x << 32)) >> 32); }
    static int unpackHighSignedPlain(int x, int y) { return x; }

    static int unpackShortIdiom(int x, int y) { return (x << 16 | y & 0xFFFF) >>> 16; }
    static int unpackShortPlain(int x, int y) { return x & 0xFFFF; }

    static int unpackMiddleByteIdiom(int x, int y, int z) {
        return ((x & 0xFF) << 16 | (y & 0xFF) << 8 | z & 0xFF) >> 8 & 0xFF;
    }
    static int unpackMiddleBytePlain(int x, int y, int z) { return y & 0xFF; }

    static long splitThenJoinIdiom(long x) { return (long) (int) (x >>> 32) << 32 | (int) x & 0xFFFFFFFFL; }
    static long splitThenJoinPlain(long x) { return x; }

    static int splitIntoBytesIdiom(int x) {
        return x & 0xFF | (x >> 8 & 0xFF) << 8 | (x >> 16 & 0xFF) << 16 | (x >>> 24) << 24;
    }
    static int splitIntoBytesPlain(int x) { return x; }

    static long addLongInLoopIdiom(int x, long y) { long s = 0; for (int i = 0; i < (x & 1023); i++) s += y; return s; }
    static long addLongInLoopPlain(int x, long y) { return (x & 1023) * y; }

    static int subtractInLoopIdiom(int x, int y, int z) { for (int i = x & 63; i > 0; i--) z -= y; return z; }
    static int subtractInLoopPlain(int x, int y, int z) { return z - (x & 63) * y; }

    static int countInLoopIdiom(int x) { int n = 0; for (int i = 0; i < (x & 255); i++) n += 3; return n; }
    static int countInLoopPlain(int x) { return (x & 255) * 3; }

    static int leadingZerosOfLongBySearchIdiom(long x) {
        int n = 64;
        if (x >>> 32 != 0) { n -= 32; x >>>= 32; }
        if (x >>> 16 != 0) { n -= 16; x >>>= 16; }
        if (x >>> 8 != 0) { n -= 8; x >>>= 8; }
        if (x >>> 4 != 0) { n -= 4; x >>>= 4; }
        if (x >>> 2 != 0) { n -= 2; x >>>= 2; }
        return x >>> 1 != 0 ? n - 2 : n - (int) x;
    }
    static int leadingZerosOfLongBySearchPlain(long x) { return Long.numberOfLeadingZeros(x); }

    static long differenceOfSumsIdiom(long x, long y) { return (x + y) - (x - y); }
    static long differenceOfSumsPlain(long x, long y) { return y * 2; }

    static int minusOwnSumIdiom(int x, int y) { return x - (x + y); }
    static int minusOwnSumPlain(int x, int y) { return -y; }

    static int notMinusNotIdiom(int x) { return ~(-x); }
    static int notMinusNotPlain(int x) { return x - 1; }

    static int notOfSumOfNotIdiom(int x, int y) { return ~(~x + y); }
    static int notOfSumOfNotPlain(int x, int y) { return x - y; }

    static long negatedConstantMinusIdiom(long x) { return -(5 - x) + 5; }
    static long negatedConstantMinusPlain(long x) { return x; }

    static int threeCommonFactorsIdiom(int x, int y, int z) { return x * y + x * z + x * 5; }
    static int threeCommonFactorsPlain(int x, int y, int z) { return x * (y + z + 5); }

    static int productMinusItselfIdiom(int x, int y) { return x * y - y * x; }
    static int productMinusItselfPlain(int x, int y) { return 0; }

    static long productsWithConstantsIdiom(long x, long y) { return (x * 3) * (y * 5); }
    static long productsWithConstantsPlain(long x, long y) { return x * y * 15; }

    static int timesPowerOfTwoIdiom(int x) { return x * 4 * 8; }
    static int timesPowerOfTwoPlain(int x) { return x << 5; }

    static int xorConstantsIdiom(int x) { return (x ^ 0x55) ^ 0xFF; }
    static int xorConstantsPlain(int x) { return x ^ 0xAA; }

    static long masksInTurnIdiom(long x) { return (x & 0xFFF0) & 0x0FFF; }
    static long masksInTurnPlain(long x) { return x & 0xFF0; }

    static int orThenMaskIdiom(int x) { return (x | 0xFF00) & 0xFF; }
    static int orThenMaskPlain(int x) { return x & 0xFF; }

    static int notXorIdiom(int x, int y) { return ~(~x ^ y); }
    static int notXorPlain(int x, int y) { return x ^ y; }

    static int orAndNotIdiom(int x, int y) { return x | (~x & y); }
    static int orAndNotPlain(int x, int y) { return x | y; }

    static long xorOfOrAndAndIdiom(long x, long y) { return (x | y) ^ (x & y); }
    static long xorOfOrAndAndPlain(long x, long y) { return x ^ y; }

    static int xorPlusAndIdiom(int x, int y) { return (x ^ y) + (x & y); }
    static int xorPlusAndPlain(int x, int y) { return x | y; }

    static int averageWithoutCarryIdiom(char x, char y) { return (x & y) + ((x ^ y) >> 1); }
    static int averageWithoutCarryPlain(char x, char y) { return (x + y) >> 1; }

    static int shiftsOfBothIdiom(int x, int y) { return (x << 3) + (y << 3); }
    static int shiftsOfBothPlain(int x, int y) { return (x + y) << 3; }

    static long shiftByWidthIdiom(long x) { return x << 64; }
    static long shiftByWidthPlain(long x) { return x; }

    static int shiftLeftRightUnequalIdiom(int x) { return (x >>> 4) << 2; }
    static int shiftLeftRightUnequalPlain(int x) { return (x >>> 2) & ~3; }

    static int signedShiftOfPositiveIdiom(int x) { return (x >>> 1) >> 4; }
    static int signedShiftOfPositivePlain(int x) { return x >>> 5; }

    static long shiftVariableMaskedLongIdiom(long x, long y) { return x << (y & 63); }
    static long shiftVariableMaskedLongPlain(long x, long y) { return x << y; }

    static long rotateByLongCountIdiom(long x, long y) { return (x << y) | (x >>> (64 - y)); }
    static long rotateByLongCountPlain(long x, long y) { return Long.rotateLeft(x, (int) y); }

    static int halvesSwappedIdiom(int x) { return (x & 0xFFFF) << 16 | (x & 0xFFFF0000) >>> 16; }
    static int halvesSwappedPlain(int x) { return Integer.rotateLeft(x, 16); }

    static int divideNegatedByMinusOneIdiom(int x) { return -(x / -1); }
    static int divideNegatedByMinusOnePlain(int x) { return x; }

    static long zeroDividedIdiom(long x) { return 0 / (x | 1); }
    static long zeroDividedPlain(long x) { return 0; }

    static int divideMaxedIdiom(int x) { return Math.max(x, 0) / 4; }
    static int divideMaxedPlain(int x) { return Math.max(x, 0) >> 2; }

    static int remainderUnderTestIdiom(int x) { if (x < 0) return -1; return x % 8; }
    static int remainderUnderTestPlain(int x) { return x < 0 ? -1 : x & 7; }

    static int remainderTwiceIdiom(int x) { return x % 7 % 7; }
    static int remainderTwicePlain(int x) { return x % 7; }

    static int remainderOfRemainderIdiom(int x) { return x % 5 % 9; }
    static int remainderOfRemainderPlain(int x) { return x % 5; }

    static boolean remainderBelowDivisorIdiom(long x) { return x % 10 < 10; }
    static boolean remainderBelowDivisorPlain(long x) { return true; }

    static boolean isEvenLongReversedIdiom(long x) { return 0 == x % 2L; }
    static boolean isEvenLongReversedPlain(long x) { return (x & 1) == 0; }

    static boolean isOddPositiveIdiom(int x) { return (x >>> 1) % 2 == 1; }
    static boolean isOddPositivePlain(int x) { return (x & 2) != 0; }

    static int roundDownToMultipleIdiom(int x) { return x - x % 10; }
    static int roundDownToMultiplePlain(int x) { return x / 10 * 10; }

    static int roundDownPositiveIdiom(char x) { return x / 8 * 8; }
    static int roundDownPositivePlain(char x) { return x & ~7; }

    static int floorModTwiceIdiom(int x) { return Math.floorMod(Math.floorMod(x, 16), 4); }
    static int floorModTwicePlain(int x) { return x & 3; }

    static int floorModByHandShortIdiom(short x) { return (x % 4 + 4) % 4; }
    static int floorModByHandShortPlain(short x) { return x & 3; }

    static boolean unsignedBelowConstantIdiom(int x) { return (x ^ Integer.MIN_VALUE) < (100 ^ Integer.MIN_VALUE); }
    static boolean unsignedBelowConstantPlain(int x) { return Integer.compareUnsigned(x, 100) < 0; }

    static boolean unsignedByLongIdiom(int x, int y) { return Integer.toUnsignedLong(x) <= Integer.toUnsignedLong(y); }
    static boolean unsignedByLongPlain(int x, int y) { return Integer.compareUnsigned(x, y) <= 0; }

    static boolean isHexLetterByteIdiom(byte x) { return x >= 'a' && x <= 'f'; }
    static boolean isHexLetterBytePlain(byte x) { return Integer.compareUnsigned(x - 'a', 6) < 0; }

    static boolean isNotDigitIdiom(int x) { return !(x >= '0' && x <= '9'); }
    static boolean isNotDigitPlain(int x) { return Integer.compareUnsigned(x - '0', 9) > 0; }

    static boolean isOutsideByOrIdiom(int x) { return x < 0 | x >= 256; }
    static boolean isOutsideByOrPlain(int x) { return Integer.compareUnsigned(x, 256) >= 0; }

    static boolean fitsInByteIdiom(int x) { return x >= -128 && x <= 127; }
    static boolean fitsInBytePlain(int x) { return Integer.compareUnsigned(x + 128, 256) < 0; }

    static boolean emptyRangeIdiom(long x) { return x > 10 && x < 5; }
    static boolean emptyRangePlain(long x) { return false; }

    static boolean compareNotEqualIdiom(int x, int y) { return Integer.compare(x, y) != 0; }
    static boolean compareNotEqualPlain(int x, int y) { return x != y; }

    static boolean compareReversedIdiom(long x, long y) { return 0 < Long.compare(y, x); }
    static boolean compareReversedPlain(long x, long y) { return x < y; }

    static boolean compareUnsignedEqualIdiom(int x, int y) { return Integer.compareUnsigned(x, y) == 0; }
    static boolean compareUnsignedEqualPlain(int x, int y) { return x == y; }

    static boolean compareBytesIdiom(byte x, byte y) { return Byte.compare(x, y) >= 0; }
    static boolean compareBytesPlain(byte x, byte y) { return x >= y; }

    static int compareThenChooseIdiom(int x, int y) { return Integer.compare(x, y) < 0 ? x : y; }
    static int compareThenChoosePlain(int x, int y) { return Math.min(x, y); }

    static int signumOfCompareIdiom(long x, long y) { return Integer.signum(Long.compare(x, y)); }
    static int signumOfComparePlain(long x, long y) { return Long.compare(x, y); }

    static int negatedCompareIdiom(int x, int y) { return -Integer.compare(x, y); }
    static int negatedComparePlain(int x, int y) { return Integer.compare(y, x); }

    static boolean xorIsNotZeroIdiom(int x, int y) { return (y ^ x) != 0; }
    static boolean xorIsNotZeroPlain(int x, int y) { return x != y; }

    static boolean xorWithConstantIdiom(int x) { return (x ^ 5) == 3; }
    static boolean xorWithConstantPlain(int x) { return x == 6; }

    static boolean booleanEqualsTrueIdiom(int x, int y) { return (x < y) == true; }
    static boolean booleanEqualsTruePlain(int x, int y) { return x < y; }

    static boolean booleanNotNotIdiom(boolean x) { return !!x; }
    static boolean booleanNotNotPlain(boolean x) { return x; }

    static boolean booleanByTernaryIdiom(boolean x) { return x ? true : false; }
    static boolean booleanByTernaryPlain(boolean x) { return x; }

    static int impliedNestedIdiom(int x) {
        if (x > 0) { if (x > 100) { if (x > 50) return 1; return 2; } return 3; }
        return 4;
    }
    static int impliedNestedPlain(int x) { return x > 0 ? (x > 100 ? 1 : 3) : 4; }

    static int impliedAbsIdiom(int x, int y) { return x > 0 ? Math.abs(x) : y; }
    static int impliedAbsPlain(int x, int y) { return x > 0 ? x : y; }

    static int impliedMaxIdiom(int x, int y) { return x > 10 ? Math.max(x, 5) : y; }
    static int impliedMaxPlain(int x, int y) { return x > 10 ? x : y; }

    static int impliedRangeIdiom(int x) { return x >= 0 && x < 10 ? (x < 20 ? 5 : 6) : 7; }
    static int impliedRangePlain(int x) { return x >= 0 && x < 10 ? 5 : 7; }

    static int maxOfThreeIdiom(int x, int y, int z) { int m = x; if (y > m) m = y; if (z > m) m = z; return m; }
    static int maxOfThreePlain(int x, int y, int z) { return Math.max(Math.max(x, y), z); }

    static long minLongByTestIdiom(long x, long y) { return y > x ? x : y; }
    static long minLongByTestPlain(long x, long y) { return Math.min(x, y); }

    static int minOfCharsIdiom(char x, char y) { return x <= y ? x : y; }
    static int minOfCharsPlain(char x, char y) { return Math.min(x, y); }

    static int minOfLengthsIdiom(int x, int y) { x >>>= 1; y >>>= 1; return x < y ? x : y; }
    static int minOfLengthsPlain(int x, int y) { return Math.min(x >>> 1, y >>> 1); }

    static int minOfSumsIdiom(int x, int y) { return x + 1 < y ? x + 1 : y; }
    static int minOfSumsPlain(int x, int y) { return Math.min(x + 1, y); }

    static int minOfSumAndConstantIdiom(char x) { return x + 5 < 100 ? x + 5 : 100; }
    static int minOfSumAndConstantPlain(char x) { return Math.min(x + 5, 100); }

    static int absOfByteIdiom(byte x) { return x < 0 ? -x : x; }
    static int absOfBytePlain(byte x) { return Math.abs(x); }

    static int absOfCastIdiom(int x) { x = (short) x; return x < 0 ? -x : x; }
    static int absOfCastPlain(int x) { return Math.abs((short) x); }

    static long absOfWidenedIdiom(int x) { long w = x; return w < 0 ? -w : w; }
    static long absOfWidenedPlain(int x) { return Math.abs((long) x); }

    static int absOfProductIdiom(int x) { x *= 3; return x < 0 ? -x : x; }
    static int absOfProductPlain(int x) { return Math.abs(x * 3); }

    static int absByNotIdiom(int x) { return x < 0 ? ~x + 1 : x; }
    static int absByNotPlain(int x) { return Math.abs(x); }

    static int absByTimesMinusOneIdiom(int x) { return x <= -1 ? x * -1 : x; }
    static int absByTimesMinusOnePlain(int x) { return Math.abs(x); }

    static int negativeAbsIdiom(int x) { return x > 0 ? -x : x; }
    static int negativeAbsPlain(int x) { return -Math.abs(x); }

    static int maxBySubtractedMaskIdiom(int x, int y) { return x - ((x - y) & -(x < y ? 1 : 0)); }
    static int maxBySubtractedMaskPlain(int x, int y) { return Math.max(x, y); }

    static long minByMaskMirroredIdiom(long x, long y) { return (-(y > x ? 1L : 0L) & (x ^ y)) ^ y; }
    static long minByMaskMirroredPlain(long x, long y) { return Math.min(x, y); }

    static int minBySelectedMasksIdiom(int x, int y) { int m = x < y ? -1 : 0; return x & m | y & ~m; }
    static int minBySelectedMasksPlain(int x, int y) { return Math.min(x, y); }

    static int minXorMaxIdiom(int x, int y) { return Math.min(x, y) ^ Math.max(x, y); }
    static int minXorMaxPlain(int x, int y) { return x ^ y; }

    static long minTimesMaxIdiom(long x, long y) { return Math.max(x, y) * Math.min(x, y); }
    static long minTimesMaxPlain(long x, long y) { return x * y; }

    static int notNegativeMaskIdiom(int x) { return x >= 0 ? -1 : 0; }
    static int notNegativeMaskPlain(int x) { return ~x >> 31; }

    static int signMaskByNegatingIdiom(int x) { return -(x < 0 ? 1 : 0); }
    static int signMaskByNegatingPlain(int x) { return x >> 31; }

    static int countBitsOfByteIdiom(int x) {
        x &= 0xFF;
        x -= (x >> 1) & 0x55;
        x = (x & 0x33) + ((x >> 2) & 0x33);
        return (x + (x >> 4)) & 0x0F;
    }
    static int countBitsOfBytePlain(int x) { return Integer.bitCount(x & 0xFF); }

    static int countBitsOfCharIdiom(char x) {
        int n = x - ((x >> 1) & 0x5555);
        n = (n & 0x3333) + ((n >> 2) & 0x3333);
        n = (n + (n >> 4)) & 0x0F0F;
        return (n + (n >> 8)) & 0x1F;
    }
    static int countBitsOfCharPlain(char x) { return Integer.bitCount(x); }

    static int countBitsOfSumIdiom(int x) {
        x += 7;
        x -= (x >>> 1) & 0x55555555;
        x = (x & 0x33333333) + ((x >>> 2) & 0x33333333);
        return ((x + (x >>> 4)) & 0x0F0F0F0F) * 0x01010101 >>> 24;
    }
    static int countBitsOfSumPlain(int x) { return Integer.bitCount(x + 7); }

    static int countBitsMaskFirstIdiom(int x) {
        x -= (x & 0xAAAAAAAA) >>> 1;
        x = (x & 0x33333333) + ((x & 0xCCCCCCCC) >>> 2);
        x = (x & 0x0F0F0F0F) + ((x & 0xF0F0F0F0) >>> 4);
        return x * 0x01010101 >>> 24;
    }
    static int countBitsMaskFirstPlain(int x) { return Integer.bitCount(x); }

    static int countLongBitsByHalvesIdiom(long x) { return Integer.bitCount((int) x) + Integer.bitCount((int) (x >> 32)); }
    static int countLongBitsByHalvesPlain(long x) { return Long.bitCount(x); }

    static long swapLongBytesInThreeStepsIdiom(long x) {
        x = x << 32 | x >>> 32;
        x = (x & 0x0000FFFF0000FFFFL) << 16 | (x >>> 16) & 0x0000FFFF0000FFFFL;
        return (x & 0x00FF00FF00FF00FFL) << 8 | (x >>> 8) & 0x00FF00FF00FF00FFL;
    }
    static long swapLongBytesInThreeStepsPlain(long x) { return Long.reverseBytes(x); }

    static int swapBytesByRotationsIdiom(int x) {
        return Integer.rotateLeft(x, 8) & 0x00FF00FF | Integer.rotateRight(x, 8) & 0xFF00FF00;
    }
    static int swapBytesByRotationsPlain(int x) { return Integer.reverseBytes(x); }

    static int swapBytesThroughCastsIdiom(int x) {
        return ((byte) x & 0xFF) << 24 | ((byte) (x >> 8) & 0xFF) << 16 | ((byte) (x >> 16) & 0xFF) << 8 | (byte) (x >> 24) & 0xFF;
    }
    static int swapBytesThroughCastsPlain(int x) { return Integer.reverseBytes(x); }

    static int swapBytesTwiceIdiom(int x) {
        return Integer.reverseBytes(x << 24 | (x & 0xFF00) << 8 | (x >>> 8) & 0xFF00 | x >>> 24);
    }
    static int swapBytesTwicePlain(int x) { return x; }

    static int swapBytesOfSumIdiom(int x, int y) {
        x += y;
        return x >>> 24 | (x >> 8) & 0xFF00 | (x << 8) & 0xFF0000 | x << 24;
    }
    static int swapBytesOfSumPlain(int x, int y) { return Integer.reverseBytes(x + y); }

    static int swapBytesInLoopIdiom(int x) {
        int r = 0;
        for (int i = 0; i < 4; i++) { r = r << 8 | x & 0xFF; x >>>= 8; }
        return r;
    }
    static int swapBytesInLoopPlain(int x) { return Integer.reverseBytes(x); }

    static int reverseBitsInLoopIdiom(int x) {
        int r = 0;
        for (int i = 0; i < 32; i++) { r = r << 1 | x & 1; x >>>= 1; }
        return r;
    }
    static int reverseBitsInLoopPlain(int x) { return Integer.reverse(x); }

    static int floorLogInLoopIdiom(int x) { int n = -1; while (x != 0) { x >>>= 1; n++; } return n; }
    static int floorLogInLoopPlain(int x) { return 31 - Integer.numberOfLeadingZeros(x); }

    static int widthOfPositiveInLoopIdiom(int x) { x &= 0x7FFFFFFF; int n = 0; while (x > 0) { x /= 2; n++; } return n; }
    static int widthOfPositiveInLoopPlain(int x) { return 32 - Integer.numberOfLeadingZeros(x & 0x7FFFFFFF); }

    static long countBitsIntoLongIdiom(long x) { long n = 0; for (; x != 0; x = (x - 1) & x) n++; return n; }
    static long countBitsIntoLongPlain(long x) { return Long.bitCount(x); }

    static int charThenByteIdiom(int x) { return (byte) (char) x; }
    static int charThenBytePlain(int x) { return (byte) x; }

    static int byteThenShortIdiom(int x) { return (short) (byte) x; }
    static int byteThenShortPlain(int x) { return (byte) x; }

    static int shortThenCharIdiom(int x) { return (char) (short) x; }
    static int shortThenCharPlain(int x) { return (char) x; }

    static int narrowedShiftIdiom(int x) { return (int) ((long) x << 3); }
    static int narrowedShiftPlain(int x) { return x << 3; }

    static int narrowedNegationIdiom(int x) { return (int) -(long) x; }
    static int narrowedNegationPlain(int x) { return -x; }

    static int narrowedAndIdiom(int x, long y) { return (int) (x & y); }
    static int narrowedAndPlain(int x, long y) { return x & (int) y; }

    static long widenedMaskIdiom(int x) { return (long) x & 0xFF; }
    static long widenedMaskPlain(int x) { return x & 0xFF; }

    static double minusNegatedConstantIdiom(double x) { return x - -2.5; }
    static double minusNegatedConstantPlain(double x) { return x + 2.5; }

    static double timesHalfByDividingIdiom(double x) { return x / 2; }
    static double timesHalfByDividingPlain(double x) { return 0.5 * x; }

    static float differenceThroughDoubleIdiom(float x, float y) { return (float) ((double) x - (double) y); }
    static float differenceThroughDoublePlain(float x, float y) { return x - y; }

    static float rootThroughDoubleIdiom(float x) { return (float) Math.sqrt((float) (double) x); }
    static float rootThroughDoublePlain(float x) { return (float) Math.sqrt(x); }

    static int charThroughFloatIdiom(char x) { return (int) (float) x; }
    static int charThroughFloatPlain(char x) { return x; }

    static long longBitsAndBackIdiom(long x) {
        return Double.doubleToRawLongBits(-(-Double.longBitsToDouble(x & 0xFFFFFFFFFFFL)));
    }
    static long longBitsAndBackPlain(long x) { return x & 0xFFFFFFFFFFFL; }

    static int unpackHighShortIdiom(short x, short y) { return (x << 16 | y & 0xFFFF) >> 16; }
    static int unpackHighShortPlain(short x, short y) { return x; }

    static int unpackLowShortIdiom(short x, short y) { return (short) (x << 16 | y & 0xFFFF); }
    static int unpackLowShortPlain(short x, short y) { return y; }

    static int unpackXoredIdiom(int x, int y) { return (int) (((long) x << 32 ^ Integer.toUnsignedLong(y)) >> 32); }
    static int unpackXoredPlain(int x, int y) { return x; }

    static long sumOfIndicesIdiom(int x) { long s = 0; for (int i = 0; i < (x & 255); i++) s += 2; return s; }
    static long sumOfIndicesPlain(int x) { return (x & 255) * 2L; }

    static int divideAfterShiftIdiom(char x) { return x / 4 / 5; }
    static int divideAfterShiftPlain(char x) { return x / 20; }

    static int shiftAfterDivideIdiom(char x) { return x / 5 / 4; }
    static int shiftAfterDividePlain(char x) { return x / 20; }

    static boolean byteDifferenceIsZeroIdiom(byte x, byte y) { return (byte) (x - y) == 0; }
    static boolean byteDifferenceIsZeroPlain(byte x, byte y) { return x == y; }

    static int impliedSignIdiom(int x) { return x > 10 ? (x < 0 ? -1 : 0) : 2; }
    static int impliedSignPlain(int x) { return x > 10 ? 0 : 2; }

    static int absOfShortByMaskIdiom(short x) { return (x ^ (x >> 15)) - (x >> 15); }
    static int absOfShortByMaskPlain(short x) { return Math.abs(x); }

    static int countBitsInDoLoopIdiom(int x) { int n = 0; if (x != 0) do { n++; } while ((x &= x - 1) != 0); return n; }
    static int countBitsInDoLoopPlain(int x) { return Integer.bitCount(x); }

    static short swapShortBytesByMasksIdiom(short x) { return (short) (((x & 0xFF) << 8) | ((x & 0xFF00) >>> 8)); }
    static short swapShortBytesByMasksPlain(short x) { return Short.reverseBytes(x); }

    static int countBitsByMaskIdiom(int x) { int n = 0; for (int m = 1; m != 0; m <<= 1) if ((x & m) != 0) n++; return n; }
    static int countBitsByMaskPlain(int x) { return Integer.bitCount(x); }

    static int leadingZerosByMaskIdiom(long x) { int n = 0; for (long m = 1L << 63; m != 0 && (x & m) == 0; m >>>= 1) n++; return n; }
    static int leadingZerosByMaskPlain(long x) { return Long.numberOfLeadingZeros(x); }

    static int leadingZerosWhilePositiveIdiom(long x) { if (x == 0) return 64; int n = 0; for (; x > 0; x <<= 1) n++; return n; }
    static int leadingZerosWhilePositivePlain(long x) { return Long.numberOfLeadingZeros(x); }

    static int trailingZerosWithoutLimitIdiom(int x) { if (x == 0) return 32; int n = 0; while ((x >>> n & 1) == 0) n++; return n; }
    static int trailingZerosWithoutLimitPlain(int x) { return Integer.numberOfTrailingZeros(x); }

    static int parityInLoopIdiom(int x) { int p = 0; for (; x != 0; x >>>= 1) p ^= x & 1; return p; }
    static int parityInLoopPlain(int x) { return Integer.bitCount(x) & 1; }

    static int trailingZerosWithLimitIdiom(int x) { int n = 0; while (n < 32 && (x & 1) == 0) { x >>>= 1; n++; } return n; }
    static int trailingZerosWithLimitPlain(int x) { return Integer.numberOfTrailingZeros(x); }

    static int trailingZerosByPositionIdiom(long x) { int n = 0; while (n < 64 && (x >>> n & 1) == 0) n++; return n; }
    static int trailingZerosByPositionPlain(long x) { return Long.numberOfTrailingZeros(x); }

    static int trailingOnesByMaskIdiom(int x) { for (int i = 0; i < 32; i++) if ((x & 1 << i) == 0) return i; return 32; }
    static int trailingOnesByMaskPlain(int x) { return Integer.numberOfTrailingZeros(~x); }

    static int leadingZerosByPositionIdiom(int x) { int n = 0; for (int i = 31; i >= 0; i--) { if ((x >>> i & 1) != 0) break; n++; } return n; }
    static int leadingZerosByPositionPlain(int x) { return Integer.numberOfLeadingZeros(x); }

    static int leadingZerosWithLimitIdiom(long x) { int n = 0; for (; x >= 0 && n < 64; x <<= 1) n++; return n; }
    static int leadingZerosWithLimitPlain(long x) { return Long.numberOfLeadingZeros(x); }

    static long hash;
    static final long[] EDGES = {0, 1, -1, 2, 7, -8, 11, 48, 57, 97, 122, 255, -129, 65535, 0x7FFFFFFFL, -0x80000000L,
        0xFFFFFFFFL, 0x123456789ABCDEFL, -0x5DEECE66DL, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] REALS = {0.0, -0.0, 1.0, -2.5, 0.1, 1e-310, 1e-40, 3e38, 1e308, 1.0 / 0, -1.0 / 0, 0.0 / 0};

    // A difference between the two forms divides by zero.
    static void same(long a, long b) { hash = hash * 31 + a / (a == b ? 1 : 0); }
    static void same(boolean a, boolean b) { same(a ? 1 : 0, b ? 1 : 0); }
    static void same(double a, double b) { same(Double.doubleToLongBits(a), Double.doubleToLongBits(b)); }

    static void all(long a, long b, long c, double p, double q) {
        same(negateThriceIdiom(a), negateThricePlain(a));
        same(zeroMinusDifferenceIdiom(a, b), zeroMinusDifferencePlain(a, b));
        same(sumMinusAddendIdiom(a, b), sumMinusAddendPlain(a, b));
        same(cancelAcrossSumsIdiom((int) a, (int) b, (int) c), cancelAcrossSumsPlain((int) a, (int) b, (int) c));
        same(cancelInChainIdiom(a, b, c), cancelInChainPlain(a, b, c));
        same(onePlusNotIdiom(a), onePlusNotPlain(a));
        same(notOfPredecessorIdiom(a), notOfPredecessorPlain(a));
        same(negatedNotIdiom((int) a), negatedNotPlain((int) a));
        same(notsSubtractedIdiom((int) a, (int) b), notsSubtractedPlain((int) a, (int) b));
        same(constantsAroundIdiom(a), constantsAroundPlain(a));
        same(constantsApartIdiom((int) a, (int) b), constantsApartPlain((int) a, (int) b));
        same(factorOnRightIdiom(a, b, c), factorOnRightPlain(a, b, c));
        same(factorOfDifferenceIdiom((int) a, (int) b, (int) c), factorOfDifferencePlain((int) a, (int) b, (int) c));
        same(multiplesOfOneIdiom(a), multiplesOfOnePlain(a));
        same(shiftsAndAddsIdiom((int) a), shiftsAndAddsPlain((int) a));
        same(repeatedAdditionIdiom((int) a), repeatedAdditionPlain((int) a));
        same(shiftedProductIdiom(a), shiftedProductPlain(a));
        same(negatedFactorsIdiom((int) a, (int) b), negatedFactorsPlain((int) a, (int) b));
        same(distributedConstantIdiom((int) a), distributedConstantPlain((int) a));
        same(orPlusAndIdiom(a, b), orPlusAndPlain(a, b));
        same(carryByDoublingIdiom(a, b), carryByDoublingPlain(a, b));
        same(twiceOrMinusXorIdiom((int) a, (int) b), twiceOrMinusXorPlain((int) a, (int) b));
        same(sumMinusAndIdiom((int) a, (int) b), sumMinusAndPlain((int) a, (int) b));
        same(sumMinusOrIdiom(a, b), sumMinusOrPlain(a, b));
        same(sumMinusCarriesIdiom((int) a, (int) b), sumMinusCarriesPlain((int) a, (int) b));
        same(xorMinusBorrowIdiom((int) a, (int) b), xorMinusBorrowPlain((int) a, (int) b));
        same(orMinusXorIdiom(a, b), orMinusXorPlain(a, b));
        same(minusOwnBitsIdiom((int) a, (int) b), minusOwnBitsPlain((int) a, (int) b));
        same(andNotPlusIdiom((int) a, (int) b), andNotPlusPlain((int) a, (int) b));
        same(orMinusOperandIdiom((int) a, (int) b), orMinusOperandPlain((int) a, (int) b));
        same(deMorganOrIdiom(a, b), deMorganOrPlain(a, b));
        same(absorbOrIdiom(a, b), absorbOrPlain(a, b));
        same(xorByAndsIdiom((int) a, (int) b), xorByAndsPlain((int) a, (int) b));
        same(xorByOrAndNandIdiom((int) a, (int) b), xorByOrAndNandPlain((int) a, (int) b));
        same(xorSwappedIdiom(a, b), xorSwappedPlain(a, b));
        same(splitByMaskIdiom((int) a, (int) b), splitByMaskPlain((int) a, (int) b));
        same(chooseBitsIdiom((int) a, (int) b, (int) c), chooseBitsPlain((int) a, (int) b, (int) c));
        same(commonMaskIdiom((int) a, (int) b, (int) c), commonMaskPlain((int) a, (int) b, (int) c));
        same(booleanDeMorganIdiom((int) a, (int) b), booleanDeMorganPlain((int) a, (int) b));
        same(longShiftChainIdiom(a), longShiftChainPlain(a));
        same(signedShiftChainIdiom((int) a), signedShiftChainPlain((int) a));
        same(shiftedAwayIdiom((int) a), shiftedAwayPlain((int) a));
        same(maskedLongCountIdiom(a, (int) b), maskedLongCountPlain(a, (int) b));
        same(countPlusWidthIdiom(a, (int) b), countPlusWidthPlain(a, (int) b));
        same(countByRemainderIdiom((int) a, (int) b), countByRemainderPlain((int) a, (int) b));
        same(clearLowByShiftsIdiom(a), clearLowByShiftsPlain(a));
        same(clearHighByShiftsIdiom(a), clearHighByShiftsPlain(a));
        same(fieldByShiftsIdiom((int) a), fieldByShiftsPlain((int) a));
        same(fieldByMaskFirstIdiom((int) a), fieldByMaskFirstPlain((int) a));
        same(shortByShiftsIdiom((int) a), shortByShiftsPlain((int) a));
        same(intByShiftsIdiom(a), intByShiftsPlain(a));
        same(longByteByShiftsIdiom(a), longByteByShiftsPlain(a));
        same(charByShiftsIdiom((int) a), charByShiftsPlain((int) a));
        same(byteByBiasIdiom((int) a), byteByBiasPlain((int) a));
        same(rotateLongIdiom(a), rotateLongPlain(a));
        same(rotateRightByXorIdiom((int) a), rotateRightByXorPlain((int) a));
        same(rotateByAddingIdiom((int) a), rotateByAddingPlain((int) a));
        same(rotateByNegativeCountIdiom((int) a), rotateByNegativeCountPlain((int) a));
        same(rotateByMaskedShrIdiom((int) a), rotateByMaskedShrPlain((int) a));
        same(rotateLongVariableIdiom(a, (int) b), rotateLongVariablePlain(a, (int) b));
        same(rotateLongRightIdiom(a, (int) b), rotateLongRightPlain(a, (int) b));
        same(rotateLongByNegationIdiom(a, (int) b), rotateLongByNegationPlain(a, (int) b));
        same(rotateRightVariableIdiom((int) a, (int) b), rotateRightVariablePlain((int) a, (int) b));
        same(rotateMaskedCountsIdiom((int) a, (int) b), rotateMaskedCountsPlain((int) a, (int) b));
        same(rotateReducedCountIdiom((int) a, (int) b), rotateReducedCountPlain((int) a, (int) b));
        same(rotateProductIdiom((int) a), rotateProductPlain((int) a));
        same(rotateTwiceIdiom((int) a), rotateTwicePlain((int) a));
        same(divideByMinusOneIdiom(a), divideByMinusOnePlain(a));
        same(remainderByOneIdiom(a), remainderByOnePlain(a));
        same(remainderBySelfIdiom(a), remainderBySelfPlain(a));
        same(quotientBoundedIdiom(a, b), quotientBoundedPlain(a, b));
        same(remainderBoundedIdiom((int) a, (int) b), remainderBoundedPlain((int) a, (int) b));
        same(negativeQuotientIdiom((int) a, (int) b), negativeQuotientPlain((int) a, (int) b));
        same(divideShiftedIdiom(a), divideShiftedPlain(a));
        same(divideCharIdiom((char) a), divideCharPlain((char) a));
        same(remainderOfCharIdiom((char) a), remainderOfCharPlain((char) a));
        same(remainderOfMaskedIdiom(a), remainderOfMaskedPlain(a));
        same(divideExactlyIdiom((int) a), divideExactlyPlain((int) a));
        same(remainderByHandLongIdiom(a), remainderByHandLongPlain(a));
        same(remainderByHandPowerIdiom((int) a), remainderByHandPowerPlain((int) a));
        same(remainderByHandVariableIdiom((int) a, (int) b), remainderByHandVariablePlain((int) a, (int) b));
        same(remainderByHandPositiveIdiom((int) a), remainderByHandPositivePlain((int) a));
        same(quotientAndRemainderIdiom(a), quotientAndRemainderPlain(a));
        same(isOddIdiom(a), isOddPlain(a));
        same(isMultipleOfEightIdiom((int) a), isMultipleOfEightPlain((int) a));
        same(isMultipleByHandIdiom((int) a), isMultipleByHandPlain((int) a));
        same(isOddByAbsIdiom((int) a), isOddByAbsPlain((int) a));
        same(divideChainLongIdiom(a), divideChainLongPlain(a));
        same(divideChainPowersIdiom((int) a), divideChainPowersPlain((int) a));
        same(divideChainNegativeIdiom((int) a), divideChainNegativePlain((int) a));
        same(remainderChainIdiom((int) a), remainderChainPlain((int) a));
        same(remainderByNegativeIdiom((int) a), remainderByNegativePlain((int) a));
        same(floorModLongIdiom(a), floorModLongPlain(a));
        same(floorModLongByIntIdiom(a), floorModLongByIntPlain(a));
        same(floorModByTwoIdiom((int) a), floorModByTwoPlain((int) a));
        same(floorDivPowerIdiom((int) a), floorDivPowerPlain((int) a));
        same(floorDivLongIdiom(a), floorDivLongPlain(a));
        same(floorDivByTwoIdiom((int) a), floorDivByTwoPlain((int) a));
        same(floorModOfPositiveIdiom((int) a), floorModOfPositivePlain((int) a));
        same(positiveModLongIdiom(a), positiveModLongPlain(a));
        same(positiveModByTestIdiom((int) a), positiveModByTestPlain((int) a));
        same(positiveModByTenIdiom((int) a), positiveModByTenPlain((int) a));
        same(remainderOfSmallLongIdiom(a), remainderOfSmallLongPlain(a));
        same(remainderOfByteIdiom((byte) a), remainderOfBytePlain((byte) a));
        same(quotientOfSmallIdiom((int) a), quotientOfSmallPlain((int) a));
        same(divideUnsignedByHandIdiom((int) a), divideUnsignedByHandPlain((int) a));
        same(divideUnsignedPowerIdiom((int) a), divideUnsignedPowerPlain((int) a));
        same(remainderUnsignedPowerIdiom(a), remainderUnsignedPowerPlain(a));
        same(unsignedByAddingIdiom(a, b), unsignedByAddingPlain(a, b));
        same(unsignedByBiasGreaterIdiom(a, b), unsignedByBiasGreaterPlain(a, b));
        same(unsignedByWideningIdiom((int) a, (int) b), unsignedByWideningPlain((int) a, (int) b));
        same(unsignedBySignsIdiom((int) a, (int) b), unsignedBySignsPlain((int) a, (int) b));
        same(isLowerIdiom((int) a), isLowerPlain((int) a));
        same(isUpperCharIdiom((char) a), isUpperCharPlain((char) a));
        same(isOutsideIdiom(a), isOutsidePlain(a));
        same(isInsideStrictlyIdiom((int) a), isInsideStrictlyPlain((int) a));
        same(isIndexIdiom((int) a), isIndexPlain((int) a));
        same(isIndexOfLengthIdiom((int) a, (int) b), isIndexOfLengthPlain((int) a, (int) b));
        same(isDigitByReturnsIdiom((int) a), isDigitByReturnsPlain((int) a));
        same(isOneOfThreeIdiom((int) a), isOneOfThreePlain((int) a));
        same(rangeChoosesValueIdiom((int) a, (int) b, (int) c), rangeChoosesValuePlain((int) a, (int) b, (int) c));
        same(compareLongsIdiom(a, b), compareLongsPlain(a, b));
        same(compareAtMostIdiom((int) a, (int) b), compareAtMostPlain((int) a, (int) b));
        same(compareEqualIdiom(a, b), compareEqualPlain(a, b));
        same(compareIsOneIdiom((int) a, (int) b), compareIsOnePlain((int) a, (int) b));
        same(compareWithConstantIdiom((int) a), compareWithConstantPlain((int) a));
        same(compareShortsIdiom((short) a, (short) b), compareShortsPlain((short) a, (short) b));
        same(compareCharsIdiom((char) a, (char) b), compareCharsPlain((char) a, (char) b));
        same(compareByTestsIdiom((int) a, (int) b), compareByTestsPlain((int) a, (int) b));
        same(compareBySubtractingIdiom(a, b), compareBySubtractingPlain(a, b));
        same(signumByTestsIdiom((int) a), signumByTestsPlain((int) a));
        same(signumByCompareIdiom((int) a), signumByComparePlain((int) a));
        same(signumLongIdiom(a), signumLongPlain(a));
        same(signumThenTestIdiom(a), signumThenTestPlain(a));
        same(signumIsPositiveIdiom((int) a), signumIsPositivePlain((int) a));
        same(signumIsZeroIdiom(a), signumIsZeroPlain(a));
        same(lessOrEqualIdiom(a, b), lessOrEqualPlain(a, b));
        same(neitherLessNorGreaterIdiom((int) a, (int) b), neitherLessNorGreaterPlain((int) a, (int) b));
        same(differenceIsNotZeroIdiom(a, b), differenceIsNotZeroPlain(a, b));
        same(sumIsConstantIdiom((int) a), sumIsConstantPlain((int) a));
        same(sumsAreEqualIdiom((int) a, (int) b, (int) c), sumsAreEqualPlain((int) a, (int) b, (int) c));
        same(negationsAreEqualIdiom(a, b), negationsAreEqualPlain(a, b));
        same(notsInOrderIdiom((int) a, (int) b), notsInOrderPlain((int) a, (int) b));
        same(widenedCompareIdiom((int) a, (int) b), widenedComparePlain((int) a, (int) b));
        same(widenedDifferenceIdiom((int) a, (int) b), widenedDifferencePlain((int) a, (int) b));
        same(bitIsSetIdiom((int) a), bitIsSetPlain((int) a));
        same(shiftedBitIsSetIdiom((int) a), shiftedBitIsSetPlain((int) a));
        same(signBitIsSetIdiom(a), signBitIsSetPlain(a));
        same(impliedLongIdiom(a), impliedLongPlain(a));
        same(impliedFalseIdiom((int) a), impliedFalsePlain((int) a));
        same(impliedByEqualityIdiom((int) a), impliedByEqualityPlain((int) a));
        same(impliedInElseIdiom((int) a), impliedInElsePlain((int) a));
        same(impliedByOrderIdiom((int) a, (int) b), impliedByOrderPlain((int) a, (int) b));
        same(impliedConjunctIdiom((int) a), impliedConjunctPlain((int) a));
        same(maxByTestIdiom(a, b), maxByTestPlain(a, b));
        same(minByAssignmentIdiom((int) a, (int) b), minByAssignmentPlain((int) a, (int) b));
        same(maxWithConstantIdiom((int) a), maxWithConstantPlain((int) a));
        same(maxWithZeroIdiom((int) a), maxWithZeroPlain((int) a));
        same(minWithZeroIdiom(a), minWithZeroPlain(a));
        same(maxWithOneIdiom((int) a), maxWithOnePlain((int) a));
        same(clampByTestsIdiom((int) a), clampByTestsPlain((int) a));
        same(clampFromAboveIdiom((int) a), clampFromAbovePlain((int) a));
        same(maxZeroByMaskIdiom((int) a), maxZeroByMaskPlain((int) a));
        same(absLongByMaskIdiom(a), absLongByMaskPlain(a));
        same(absLongByXorIdiom(a), absLongByXorPlain(a));
        same(absByPositiveTestIdiom(a), absByPositiveTestPlain(a));
        same(absByInclusiveTestIdiom((int) a), absByInclusiveTestPlain((int) a));
        same(absByMaxIdiom((int) a), absByMaxPlain((int) a));
        same(absByFactorIdiom((int) a), absByFactorPlain((int) a));
        same(absOfDifferenceIdiom((int) a, (int) b), absOfDifferencePlain((int) a, (int) b));
        same(absOfDifferenceByMaskIdiom((int) a, (int) b), absOfDifferenceByMaskPlain((int) a, (int) b));
        same(absOfSumIdiom((int) a), absOfSumPlain((int) a));
        same(absOfAbsIdiom((int) a), absOfAbsPlain((int) a));
        same(maxByMaskIdiom((int) a, (int) b), maxByMaskPlain((int) a, (int) b));
        same(minLongByMaskIdiom(a, b), minLongByMaskPlain(a, b));
        same(maxLongByIntMaskIdiom(a, b), maxLongByIntMaskPlain(a, b));
        same(minByAddedMaskIdiom((int) a, (int) b), minByAddedMaskPlain((int) a, (int) b));
        same(minOfShortsByMaskIdiom((short) a, (short) b), minOfShortsByMaskPlain((short) a, (short) b));
        same(maxPlusMinIdiom(a, b), maxPlusMinPlain(a, b));
        same(sumMinusMinIdiom((int) a, (int) b), sumMinusMinPlain((int) a, (int) b));
        same(minOfMaxIdiom((int) a, (int) b), minOfMaxPlain((int) a, (int) b));
        same(signMaskLongIdiom(a), signMaskLongPlain(a));
        same(signMaskOfLongsIdiom(a), signMaskOfLongsPlain(a));
        same(signBitIdiom((int) a), signBitPlain((int) a));
        same(signBitOfLongIdiom(a), signBitOfLongPlain(a));
        same(negatedSignBitIdiom((int) a), negatedSignBitPlain((int) a));
        same(lowBitByTestIdiom((int) a), lowBitByTestPlain((int) a));
        same(countLongBitsIdiom(a), countLongBitsPlain(a));
        same(countBitsByAddingIdiom((int) a), countBitsByAddingPlain((int) a));
        same(countLongBitsByAddingIdiom(a), countLongBitsByAddingPlain(a));
        same(countBitsByMasksIdiom((int) a), countBitsByMasksPlain((int) a));
        same(countBitsBySignedShiftsIdiom((int) a), countBitsBySignedShiftsPlain((int) a));
        same(countBitsByNibblesIdiom((int) a), countBitsByNibblesPlain((int) a));
        same(countBitsByRemainderIdiom((int) a), countBitsByRemainderPlain((int) a));
        same(countDifferingBitsIdiom((int) a, (int) b), countDifferingBitsPlain((int) a, (int) b));
        same(countLongBitsInLoopIdiom(a), countLongBitsInLoopPlain(a));
        same(countBitsByShiftingIdiom((int) a), countBitsByShiftingPlain((int) a));
        same(countBitsByTestingIdiom(a), countBitsByTestingPlain(a));
        same(countBitsByIndexIdiom((int) a), countBitsByIndexPlain((int) a));
        same(countBitsByLowestIdiom((int) a), countBitsByLowestPlain((int) a));
        same(parityByFoldingIdiom((int) a), parityByFoldingPlain((int) a));
        same(swapBytesInStepsIdiom((int) a), swapBytesInStepsPlain((int) a));
        same(swapBytesByAddingIdiom((int) a), swapBytesByAddingPlain((int) a));
        same(swapBytesOneByOneIdiom((int) a), swapBytesOneByOnePlain((int) a));
        same(swapLongBytesIdiom(a), swapLongBytesPlain(a));
        same(swapLongBytesOneByOneIdiom(a), swapLongBytesOneByOnePlain(a));
        same(swapLongBytesByHalvesIdiom(a), swapLongBytesByHalvesPlain(a));
        same(swapShortBytesIdiom((short) a), swapShortBytesPlain((short) a));
        same(swapCharBytesIdiom((char) a), swapCharBytesPlain((char) a));
        same(reverseBitsIdiom((int) a), reverseBitsPlain((int) a));
        same(reverseLongBitsIdiom(a), reverseLongBitsPlain(a));
        same(reverseBitsFromHalvesIdiom((int) a), reverseBitsFromHalvesPlain((int) a));
        same(widthOfLongInLoopIdiom(a), widthOfLongInLoopPlain(a));
        same(leadingZerosInLoopIdiom((int) a), leadingZerosInLoopPlain((int) a));
        same(trailingZerosByShiftingLeftIdiom(a), trailingZerosByShiftingLeftPlain(a));
        same(leadingZerosBySmearIdiom((int) a), leadingZerosBySmearPlain((int) a));
        same(leadingZerosOfLongBySmearIdiom(a), leadingZerosOfLongBySmearPlain(a));
        same(highestOneBySmearIdiom((int) a), highestOneBySmearPlain((int) a));
        same(leadingZerosBySearchIdiom((int) a), leadingZerosBySearchPlain((int) a));
        same(trailingZerosBySearchIdiom((int) a), trailingZerosBySearchPlain((int) a));
        same(trailingZerosByCountIdiom(a), trailingZerosByCountPlain(a));
        same(trailingZerosByLeadingIdiom((int) a), trailingZerosByLeadingPlain((int) a));
        same(lowestOneByClearingIdiom((int) a), lowestOneByClearingPlain((int) a));
        same(highProductByHalvesIdiom(a, b), highProductByHalvesPlain(a, b));
        same(knownLongBitsIdiom(a), knownLongBitsPlain(a));
        same(knownOnesIdiom((int) a), knownOnesPlain((int) a));
        same(redundantMaskIdiom((int) a), redundantMaskPlain((int) a));
        same(oddIsNeverZeroIdiom((int) a), oddIsNeverZeroPlain((int) a));
        same(maskedSumIdiom((int) a, (int) b), maskedSumPlain((int) a, (int) b));
        same(narrowedTwiceIdiom(a), narrowedTwicePlain(a));
        same(byteThroughLongIdiom((int) a), byteThroughLongPlain((int) a));
        same(narrowedProductIdiom((int) a, (int) b), narrowedProductPlain((int) a, (int) b));
        same(narrowedMixIdiom((int) a, (int) b), narrowedMixPlain((int) a, (int) b));
        same(narrowedByteSumIdiom((int) a, (int) b), narrowedByteSumPlain((int) a, (int) b));
        same(maskBeforeCastIdiom((int) a), maskBeforeCastPlain((int) a));
        same(unsignedShortIdiom((int) a), unsignedShortPlain((int) a));
        same(unsignedIntIdiom(a), unsignedIntPlain(a));
        same(unsignedIntByShiftsIdiom((int) a), unsignedIntByShiftsPlain((int) a));
        same(unsignedByteToLongIdiom((int) a), unsignedByteToLongPlain((int) a));
        same(unsignedByteByTestIdiom((byte) a), unsignedByteByTestPlain((byte) a));
        same(negateFloatTwiceIdiom((float) p), negateFloatTwicePlain((float) p));
        same(divideFloatByPowerIdiom((float) p), divideFloatByPowerPlain((float) p));
        same(divideByOneDoubleIdiom(p), divideByOneDoublePlain(p));
        same(plusNegatedIdiom((float) p, (float) q), plusNegatedPlain((float) p, (float) q));
        same(negatedProductIdiom(p, q), negatedProductPlain(p, q));
        same(timesMinusOneIdiom(p), timesMinusOnePlain(p));
        same(timesTwoIdiom(p), timesTwoPlain(p));
        same(absOfNegatedIdiom(p), absOfNegatedPlain(p));
        same(productThroughDoubleIdiom((float) p, (float) q), productThroughDoublePlain((float) p, (float) q));
        same(quotientThroughDoubleIdiom((float) p, (float) q), quotientThroughDoublePlain((float) p, (float) q));
        same(halfThroughDoubleIdiom((float) p), halfThroughDoublePlain((float) p));
        same(floatThereAndBackIdiom((float) p), floatThereAndBackPlain((float) p));
        same(compareThroughDoubleIdiom((float) p, (float) q), compareThroughDoublePlain((float) p, (float) q));
        same(doubleAtMostIdiom(p, q), doubleAtMostPlain(p, q));
        same(intThroughDoubleToLongIdiom((int) a), intThroughDoubleToLongPlain((int) a));
        same(shortThroughFloatIdiom((int) a), shortThroughFloatPlain((int) a));
        same(shortParameterThroughFloatIdiom((short) a), shortParameterThroughFloatPlain((short) a));
        same(maskedLongThroughDoubleIdiom(a), maskedLongThroughDoublePlain(a));
        same(doubleThroughLongIdiom((int) a), doubleThroughLongPlain((int) a));
        same(floatBitsAndBackIdiom((float) p), floatBitsAndBackPlain((float) p));
        same(absByBitsIdiom(p), absByBitsPlain(p));
        same(unpackLowIdiom((int) a, (int) b), unpackLowPlain((int) a, (int) b));
        same(unpackHighSignedIdiom((int) a, (int) b), unpackHighSignedPlain((int) a, (int) b));
        same(unpackShortIdiom((int) a, (int) b), unpackShortPlain((int) a, (int) b));
        same(unpackMiddleByteIdiom((int) a, (int) b, (int) c), unpackMiddleBytePlain((int) a, (int) b, (int) c));
        same(splitThenJoinIdiom(a), splitThenJoinPlain(a));
        same(splitIntoBytesIdiom((int) a), splitIntoBytesPlain((int) a));
        same(addLongInLoopIdiom((int) a, b), addLongInLoopPlain((int) a, b));
        same(subtractInLoopIdiom((int) a, (int) b, (int) c), subtractInLoopPlain((int) a, (int) b, (int) c));
        same(countInLoopIdiom((int) a), countInLoopPlain((int) a));
        same(leadingZerosOfLongBySearchIdiom(a), leadingZerosOfLongBySearchPlain(a));
        same(differenceOfSumsIdiom(a, b), differenceOfSumsPlain(a, b));
        same(minusOwnSumIdiom((int) a, (int) b), minusOwnSumPlain((int) a, (int) b));
        same(notMinusNotIdiom((int) a), notMinusNotPlain((int) a));
        same(notOfSumOfNotIdiom((int) a, (int) b), notOfSumOfNotPlain((int) a, (int) b));
        same(negatedConstantMinusIdiom(a), negatedConstantMinusPlain(a));
        same(threeCommonFactorsIdiom((int) a, (int) b, (int) c), threeCommonFactorsPlain((int) a, (int) b, (int) c));
        same(productMinusItselfIdiom((int) a, (int) b), productMinusItselfPlain((int) a, (int) b));
        same(productsWithConstantsIdiom(a, b), productsWithConstantsPlain(a, b));
        same(timesPowerOfTwoIdiom((int) a), timesPowerOfTwoPlain((int) a));
        same(xorConstantsIdiom((int) a), xorConstantsPlain((int) a));
        same(masksInTurnIdiom(a), masksInTurnPlain(a));
        same(orThenMaskIdiom((int) a), orThenMaskPlain((int) a));
        same(notXorIdiom((int) a, (int) b), notXorPlain((int) a, (int) b));
        same(orAndNotIdiom((int) a, (int) b), orAndNotPlain((int) a, (int) b));
        same(xorOfOrAndAndIdiom(a, b), xorOfOrAndAndPlain(a, b));
        same(xorPlusAndIdiom((int) a, (int) b), xorPlusAndPlain((int) a, (int) b));
        same(averageWithoutCarryIdiom((char) a, (char) b), averageWithoutCarryPlain((char) a, (char) b));
        same(shiftsOfBothIdiom((int) a, (int) b), shiftsOfBothPlain((int) a, (int) b));
        same(shiftByWidthIdiom(a), shiftByWidthPlain(a));
        same(shiftLeftRightUnequalIdiom((int) a), shiftLeftRightUnequalPlain((int) a));
        same(signedShiftOfPositiveIdiom((int) a), signedShiftOfPositivePlain((int) a));
        same(shiftVariableMaskedLongIdiom(a, b), shiftVariableMaskedLongPlain(a, b));
        same(rotateByLongCountIdiom(a, b), rotateByLongCountPlain(a, b));
        same(halvesSwappedIdiom((int) a), halvesSwappedPlain((int) a));
        same(divideNegatedByMinusOneIdiom((int) a), divideNegatedByMinusOnePlain((int) a));
        same(zeroDividedIdiom(a), zeroDividedPlain(a));
        same(divideMaxedIdiom((int) a), divideMaxedPlain((int) a));
        same(remainderUnderTestIdiom((int) a), remainderUnderTestPlain((int) a));
        same(remainderTwiceIdiom((int) a), remainderTwicePlain((int) a));
        same(remainderOfRemainderIdiom((int) a), remainderOfRemainderPlain((int) a));
        same(remainderBelowDivisorIdiom(a), remainderBelowDivisorPlain(a));
        same(isEvenLongReversedIdiom(a), isEvenLongReversedPlain(a));
        same(isOddPositiveIdiom((int) a), isOddPositivePlain((int) a));
        same(roundDownToMultipleIdiom((int) a), roundDownToMultiplePlain((int) a));
        same(roundDownPositiveIdiom((char) a), roundDownPositivePlain((char) a));
        same(floorModTwiceIdiom((int) a), floorModTwicePlain((int) a));
        same(floorModByHandShortIdiom((short) a), floorModByHandShortPlain((short) a));
        same(unsignedBelowConstantIdiom((int) a), unsignedBelowConstantPlain((int) a));
        same(unsignedByLongIdiom((int) a, (int) b), unsignedByLongPlain((int) a, (int) b));
        same(isHexLetterByteIdiom((byte) a), isHexLetterBytePlain((byte) a));
        same(isNotDigitIdiom((int) a), isNotDigitPlain((int) a));
        same(isOutsideByOrIdiom((int) a), isOutsideByOrPlain((int) a));
        same(fitsInByteIdiom((int) a), fitsInBytePlain((int) a));
        same(emptyRangeIdiom(a), emptyRangePlain(a));
        same(compareNotEqualIdiom((int) a, (int) b), compareNotEqualPlain((int) a, (int) b));
        same(compareReversedIdiom(a, b), compareReversedPlain(a, b));
        same(compareUnsignedEqualIdiom((int) a, (int) b), compareUnsignedEqualPlain((int) a, (int) b));
        same(compareBytesIdiom((byte) a, (byte) b), compareBytesPlain((byte) a, (byte) b));
        same(compareThenChooseIdiom((int) a, (int) b), compareThenChoosePlain((int) a, (int) b));
        same(signumOfCompareIdiom(a, b), signumOfComparePlain(a, b));
        same(negatedCompareIdiom((int) a, (int) b), negatedComparePlain((int) a, (int) b));
        same(xorIsNotZeroIdiom((int) a, (int) b), xorIsNotZeroPlain((int) a, (int) b));
        same(xorWithConstantIdiom((int) a), xorWithConstantPlain((int) a));
        same(booleanEqualsTrueIdiom((int) a, (int) b), booleanEqualsTruePlain((int) a, (int) b));
        same(booleanNotNotIdiom(a < 0), booleanNotNotPlain(a < 0));
        same(booleanByTernaryIdiom(a < 0), booleanByTernaryPlain(a < 0));
        same(impliedNestedIdiom((int) a), impliedNestedPlain((int) a));
        same(impliedAbsIdiom((int) a, (int) b), impliedAbsPlain((int) a, (int) b));
        same(impliedMaxIdiom((int) a, (int) b), impliedMaxPlain((int) a, (int) b));
        same(impliedRangeIdiom((int) a), impliedRangePlain((int) a));
        same(maxOfThreeIdiom((int) a, (int) b, (int) c), maxOfThreePlain((int) a, (int) b, (int) c));
        same(minLongByTestIdiom(a, b), minLongByTestPlain(a, b));
        same(minOfCharsIdiom((char) a, (char) b), minOfCharsPlain((char) a, (char) b));
        same(minOfLengthsIdiom((int) a, (int) b), minOfLengthsPlain((int) a, (int) b));
        same(minOfSumsIdiom((int) a, (int) b), minOfSumsPlain((int) a, (int) b));
        same(minOfSumAndConstantIdiom((char) a), minOfSumAndConstantPlain((char) a));
        same(absOfByteIdiom((byte) a), absOfBytePlain((byte) a));
        same(absOfCastIdiom((int) a), absOfCastPlain((int) a));
        same(absOfWidenedIdiom((int) a), absOfWidenedPlain((int) a));
        same(absOfProductIdiom((int) a), absOfProductPlain((int) a));
        same(absByNotIdiom((int) a), absByNotPlain((int) a));
        same(absByTimesMinusOneIdiom((int) a), absByTimesMinusOnePlain((int) a));
        same(negativeAbsIdiom((int) a), negativeAbsPlain((int) a));
        same(maxBySubtractedMaskIdiom((int) a, (int) b), maxBySubtractedMaskPlain((int) a, (int) b));
        same(minByMaskMirroredIdiom(a, b), minByMaskMirroredPlain(a, b));
        same(minBySelectedMasksIdiom((int) a, (int) b), minBySelectedMasksPlain((int) a, (int) b));
        same(minXorMaxIdiom((int) a, (int) b), minXorMaxPlain((int) a, (int) b));
        same(minTimesMaxIdiom(a, b), minTimesMaxPlain(a, b));
        same(notNegativeMaskIdiom((int) a), notNegativeMaskPlain((int) a));
        same(signMaskByNegatingIdiom((int) a), signMaskByNegatingPlain((int) a));
        same(countBitsOfByteIdiom((int) a), countBitsOfBytePlain((int) a));
        same(countBitsOfCharIdiom((char) a), countBitsOfCharPlain((char) a));
        same(countBitsOfSumIdiom((int) a), countBitsOfSumPlain((int) a));
        same(countBitsMaskFirstIdiom((int) a), countBitsMaskFirstPlain((int) a));
        same(countLongBitsByHalvesIdiom(a), countLongBitsByHalvesPlain(a));
        same(swapLongBytesInThreeStepsIdiom(a), swapLongBytesInThreeStepsPlain(a));
        same(swapBytesByRotationsIdiom((int) a), swapBytesByRotationsPlain((int) a));
        same(swapBytesThroughCastsIdiom((int) a), swapBytesThroughCastsPlain((int) a));
        same(swapBytesTwiceIdiom((int) a), swapBytesTwicePlain((int) a));
        same(swapBytesOfSumIdiom((int) a, (int) b), swapBytesOfSumPlain((int) a, (int) b));
        same(swapBytesInLoopIdiom((int) a), swapBytesInLoopPlain((int) a));
        same(reverseBitsInLoopIdiom((int) a), reverseBitsInLoopPlain((int) a));
        same(floorLogInLoopIdiom((int) a), floorLogInLoopPlain((int) a));
        same(widthOfPositiveInLoopIdiom((int) a), widthOfPositiveInLoopPlain((int) a));
        same(countBitsIntoLongIdiom(a), countBitsIntoLongPlain(a));
        same(charThenByteIdiom((int) a), charThenBytePlain((int) a));
        same(byteThenShortIdiom((int) a), byteThenShortPlain((int) a));
        same(shortThenCharIdiom((int) a), shortThenCharPlain((int) a));
        same(narrowedShiftIdiom((int) a), narrowedShiftPlain((int) a));
        same(narrowedNegationIdiom((int) a), narrowedNegationPlain((int) a));
        same(narrowedAndIdiom((int) a, b), narrowedAndPlain((int) a, b));
        same(widenedMaskIdiom((int) a), widenedMaskPlain((int) a));
        same(minusNegatedConstantIdiom(p), minusNegatedConstantPlain(p));
        same(timesHalfByDividingIdiom(p), timesHalfByDividingPlain(p));
        same(differenceThroughDoubleIdiom((float) p, (float) q), differenceThroughDoublePlain((float) p, (float) q));
        same(rootThroughDoubleIdiom((float) p), rootThroughDoublePlain((float) p));
        same(charThroughFloatIdiom((char) a), charThroughFloatPlain((char) a));
        same(longBitsAndBackIdiom(a), longBitsAndBackPlain(a));
        same(unpackHighShortIdiom((short) a, (short) b), unpackHighShortPlain((short) a, (short) b));
        same(unpackLowShortIdiom((short) a, (short) b), unpackLowShortPlain((short) a, (short) b));
        same(unpackXoredIdiom((int) a, (int) b), unpackXoredPlain((int) a, (int) b));
        same(sumOfIndicesIdiom((int) a), sumOfIndicesPlain((int) a));
        same(divideAfterShiftIdiom((char) a), divideAfterShiftPlain((char) a));
        same(shiftAfterDivideIdiom((char) a), shiftAfterDividePlain((char) a));
        same(byteDifferenceIsZeroIdiom((byte) a, (byte) b), byteDifferenceIsZeroPlain((byte) a, (byte) b));
        same(impliedSignIdiom((int) a), impliedSignPlain((int) a));
        same(absOfShortByMaskIdiom((short) a), absOfShortByMaskPlain((short) a));
        same(countBitsInDoLoopIdiom((int) a), countBitsInDoLoopPlain((int) a));
        same(swapShortBytesByMasksIdiom((short) a), swapShortBytesByMasksPlain((short) a));
        same(countBitsByMaskIdiom((int) a), countBitsByMaskPlain((int) a));
        same(leadingZerosByMaskIdiom(a), leadingZerosByMaskPlain(a));
        same(leadingZerosWhilePositiveIdiom(a), leadingZerosWhilePositivePlain(a));
        same(trailingZerosWithoutLimitIdiom((int) a), trailingZerosWithoutLimitPlain((int) a));
        same(parityInLoopIdiom((int) a), parityInLoopPlain((int) a));
        same(trailingZerosWithLimitIdiom((int) a), trailingZerosWithLimitPlain((int) a));
        same(trailingZerosByPositionIdiom(a), trailingZerosByPositionPlain(a));
        same(trailingOnesByMaskIdiom((int) a), trailingOnesByMaskPlain((int) a));
        same(leadingZerosByPositionIdiom((int) a), leadingZerosByPositionPlain((int) a));
        same(leadingZerosWithLimitIdiom(a), leadingZerosWithLimitPlain(a));
    }

    public static long run() {
        hash = 0;
        for (int i = 0; i < EDGES.length; i++) {
            for (int j = 0; j < EDGES.length; j++) {
                all(EDGES[i], EDGES[j], EDGES[(i + j) % EDGES.length], REALS[i % REALS.length], REALS[j % REALS.length]);
            }
        }
        return hash;
    }
}
