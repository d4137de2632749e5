class Demo {
    static int mix(int hash, int value) {
        int sum = (hash ^ value) + ((hash & value) << 1);
        int turned = (sum << 13) | (sum >>> 19);
        return turned >>> 24 | (turned >>> 8 & 0xff00) | (turned & 0xff00) << 8 | turned << 24;
    }

    static int bits(int x) {
        int count = 0;
        for (; x != 0; x &= x - 1) count++;
        return count;
    }

    static int score(int seed, int value) {
        return bits(mix(seed, value)) * 100 / 32;
    }
}
