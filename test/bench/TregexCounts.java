// Prints Tregex's count of matching nodes for each line of a file of patterns, reading the trees only once.
import edu.stanford.nlp.trees.*;
import edu.stanford.nlp.trees.tregex.*;
import java.nio.file.*;

public class TregexCounts {
  public static void main(String[] args) throws Exception {
    Treebank trees = new MemoryTreebank(new TregexPattern.TRegexTreeReaderFactory(), "UTF-8");
    trees.loadPath(args[1], "mrg", true);
    for (String line : Files.readAllLines(Paths.get(args[0]))) {
      TregexPattern pattern = TregexPattern.compile(line);
      int count = 0;
      for (Tree tree : trees) {
        TregexMatcher matcher = pattern.matcher(tree);
        Tree counted = null;
        while (matcher.find()) {
          if (matcher.getMatch() != counted) count++;
          counted = matcher.getMatch();
        }
      }
      System.out.println(count);
    }
  }
}
