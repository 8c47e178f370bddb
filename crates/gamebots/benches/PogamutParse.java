// Times Pogamut's parser on the server's lines of a recorded exchange, for `parse.rs`.
// Prints the median microseconds for a line, once the JIT has warmed up.

import cz.cuni.amis.pogamut.base.communication.parser.impl.yylex.IYylexObserver;
import cz.cuni.amis.pogamut.ut2004.communication.messages.UT2004ItemTypeTranslator;
import cz.cuni.amis.pogamut.ut2004.communication.messages.UnrealIdTranslator;
import cz.cuni.amis.pogamut.ut2004.communication.messages.gbinfomessages.Yylex;
import cz.cuni.amis.pogamut.ut2004.communication.translator.itemdescriptor.ItemTranslator;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

class PogamutParse {
    static final int WARM_UP_PASSES = 300;
    static final int TIMED_PASSES = 101;

    public static void main(String[] arguments) throws IOException {
        List<String> lines = Files.readAllLines(Path.of(arguments[0])).stream()
                .filter(line -> line.startsWith("< "))
                .map(line -> line.substring(2) + "\r\n")
                .toList();
        String wire = String.join("", lines);
        Yylex parser = parser();
        long[] times = new long[TIMED_PASSES];
        for (int pass = -WARM_UP_PASSES; pass < TIMED_PASSES; pass++) {
            parser.yyreset(new StringReader(wire));
            long start = System.nanoTime();
            for (int line = 0; line < lines.size(); line++) {
                if (parser.yylex() == null) {
                    throw new IOException("no message for line " + line);
                }
            }
            times[Math.max(pass, 0)] = System.nanoTime() - start;
        }
        Arrays.sort(times);
        System.out.println(times[TIMED_PASSES / 2] / 1000.0 / lines.size());
    }

    /** Set up as Pogamut's own `UT2004Parser` does it. */
    static Yylex parser() {
        UT2004ItemTypeTranslator itemTypes = new UT2004ItemTypeTranslator();
        Yylex parser = new Yylex();
        parser.setTranslator(new UnrealIdTranslator());
        parser.setItemTypeTranslator(itemTypes);
        parser.setItemTranslator(new ItemTranslator(itemTypes));
        parser.setObserver(new IYylexObserver() {
            public void exception(Exception cause, String info) {
                throw new IllegalStateException(info, cause);
            }

            public void warning(String info) {
                throw new IllegalStateException(info);
            }
        });
        return parser;
    }
}
