// Damages a text as typing, pasting and bad transfers do, the same way for the same random numbers.
import type { Random } from "../../server/src/learn/random";

/** What means something to one reader or another. */
const FRAGMENTS = [
  ..."()()**--  \n\n\t\r\\#:,;=.<>/|!@$%&?[]{}\"'~019aAV\u00a0\ufeff\u2028\u3000\ud83d猫",
  ..."\n\n|\r\n|(())|( (S |(TOP |(-NONE- *T*-1)|(EDITED |(ID a)|/*|*/|*x*|\\)|-1|=2|999999999999".split("|"),
  ..."(V*)|(A0*|(C-A1*)|(R-A0*)|*A0)|(C-V*)|#begin document\n|go.01|__proto__|constructor".split("|"),
  ..." 0:0-rel| 1:1-ARG1|*2:1|,0:9|;3:0|-LINK-SLC|-ARG2-on|-----|<<|>#|<+(VP)|=a|~a|%role(|#1%i".split("|"),
];

export function mutate(samples: readonly string[], random: Random): string {
  const below = (count: number) => Math.floor(random.next() * count);
  const pick = (list: readonly string[]) => list[below(list.length)];
  let text = pick(samples);
  for (let left = 1 + below(1 + below(6)); left > 0; left--) {
    const start = below(text.length + 1);
    const end = start + below(1 + below(30));
    const splice = (from: number, to: number, added: string) => text.slice(0, from) + added + text.slice(to);
    const cut = (source: string, at: number) => source.slice(at, at + below(60));
    text = [
      () => splice(start, start, pick(FRAGMENTS)),
      () => splice(start, start + 1, pick(FRAGMENTS)),
      () => splice(start, end, ""),
      () => splice(start, start, text.slice(start, end).repeat(1 + below(3))),
      () => splice(start, end, cut(pick(samples), below(text.length))),
      () => text.slice(0, start) + text.slice(start).replace(/\d/, `${below(10)}`),
      () => text.slice(0, start) + text.slice(start).replace(/\n.*\n/, (line) => pick(["\n", line + line.slice(1)])),
      () => text.slice(0, start) + text.slice(start).replace(/(\S+)(\s+)(\S+)/, "$3$2$1"),
    ][below(8)]();
  }
  return text;
}
