// Java's regular expressions, where JavaScript's differ.
import { expect, test } from "vitest";
import { translateRegex } from "../../../server/src/query/regex";

test.each([
  ["^\\p{Upper}\\p{Lower}+$", "Eel", "Éel"],
  ["^\\p{Punct}+$", "$+]", "a"],
  ["^\\p{IsAlphabetic}\\pL\\P{Lu}$", "Ééa", "ÉéA"],
  ["\\p{IsHan}\\p{InGreek}", "語α", "語a"],
  ["\\p{javaLowerCase}", "é", "É"],
  ["(?i)^the$", "ThE", "then"],
  ["^a(?i:b)c$", "aBc", "aBC"],
  ["^(a(?i)b|c)d$", "Cd", "CD"],
  ["(?i)^é", "é", "É"],
  ["(?iu)^é", "É", "E"],
  ["(?i)^[^a-c]", "D", "B"],
  ["(?i)^(.)\\1", "aA", "aB"],
  ["(?x) a b  # two letters", "ab", "a b"],
  ["\\Q*T*\\E-\\d", "*T*-1", "TT-1"],
  ["^\\Qab\\E+$", "abb", "abab"],
  ["\\Aa\\z", "a", "ab"],
  ["^a++a?$|^b++b", "aa", "bb"],
  ["^(?>a|ab)c", "ac", "abc"],
  ["^[a-z&&[^aeiou]]+$", "sky", "sea"],
  ["^[^a[0-9]]$", "b", "5"],
  ["^[]a-]+$", "]-a", "b"],
  ["^[\\w-.]+$", "a-.", "a,"],
  ["^[\\W\\d]+$", "-1", "a"],
  ["\\-\\'\\:]}", "-':]}", "-':"],
  ["^\\x{1F600}\\0101\\u0042.$", "😀AB😀", "😀AB"],
  ["^(?<twin>.)\\k<twin>$", "oo", "on"],
  ["caf\\b", "caf-", "café"],
  ["^\\w+$", "cafe", "café"],
  ["(?U)^\\w+$", "café", "caf-"],
])("%s", (source, matching, other) => {
  const { expression } = translateRegex(source);
  expect([expression.test(matching), expression.test(other)]).toEqual([true, false]);
});

test("groups keep Java's numbers", () => {
  const { expression, groups } = translateRegex("(a)++(?>(b))(c)\\2");
  const match = expression.exec("aabcb");
  expect(groups.map((group) => match?.[group])).toEqual(["aabcb", "a", "b", "c"]);
});
