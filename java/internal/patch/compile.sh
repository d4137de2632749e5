#!/bin/sh
# Compiles src into the folder given, or classes. It takes the javac of JDK 17, the oldest supported.
set -e
out=${1:-classes}
exports=
for package in jdk.internal.misc jdk.internal.access jdk.internal.loader jdk.internal.reflect \
	jdk.internal.vm.annotation sun.nio.cs sun.util.locale.provider sun.util.resources; do
	exports="$exports --add-exports java.base/$package=ALL-UNNAMED"
done
rm -rf "$out"
# shellcheck disable=SC2046,SC2086
javac -J-XX:TieredStopAtLevel=1 -J-Xshare:auto -source 17 -target 17 -nowarn -XDstringConcat=inline -XDignore.symbol.file \
	-encoding UTF-8 $exports -d "$out" $(find src -name '*.java' | sort)
