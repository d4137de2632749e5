// Needs JDK 25: pattern switches, record patterns and an instance main method.
import java.util.*;

sealed interface Token permits Mark, Num, Pair {}
enum Mark implements Token { PLUS, MINUS }
record Num(int value) implements Token {}
record Pair(Token left, Token right) implements Token {}

int eval(Token t) {
    return switch (t) {
        case null -> -1;
        case Mark.PLUS -> 100;
        case Mark.MINUS -> 200;
        case Num(int v) when v < 0 -> 0;
        case Num n -> n.value();
        case Pair(Num(var a), Num(var b)) -> a * b;
        case Pair(var a, var b) -> eval(a) + eval(b);
    };
}

void main() {
    for (Token t : Arrays.asList(null, Mark.PLUS, Mark.MINUS, new Num(-4), new Pair(new Num(6), new Num(7)), new Pair(Mark.PLUS, new Num(1)))) IO.println(eval(t));
    for (Integer n : List.of(1, 50, 7)) IO.println(switch (n) { case 1 -> "one"; case Integer big when big > 9 -> "big"; default -> "small"; });
    for (Character c : List.of('a', 'B')) IO.println(switch (c) { case 'a' -> "first"; case Character other -> "letter " + other; });
    for (String s : List.of("yes", "maybe")) IO.println(switch (s) { case "yes" -> 1; case String other when other.isEmpty() -> 2; default -> 3; });
    for (Mark m : Mark.values()) IO.println(switch (m) { case PLUS -> "+"; case Mark other -> other.name(); });
    IO.println(List.of(1, 2, 3).reversed().stream().gather(java.util.stream.Gatherers.windowSliding(2)).toList());
}
