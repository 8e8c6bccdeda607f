import type { Document, Mention } from '../../document/document.ts';
import { MARKUP } from '../../document/tokens.ts';
import { type IsName, mendedMentions, moved } from './spans.ts';
import { TAGS } from './spellings.ts';
import type { Reading } from './text-names.ts';

const MEMBER =
  '(?:\\d{1,2}(?:alpha|beta|[A-Za-zα-ω])?|[IV]{1,4}|[A-Z]|alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|[α-ω])(?![\\p{L}\\p{N}])';
const JOINT = '(?:/|,? and |,? or |, ?)-?';
/** A stem and its members, as in "Smad2/3" and "caspase-3, -7 and -9". */
const LIST = new RegExp(`^(.{2,}?)(${MEMBER})((?:${JOINT}${MEMBER})+)$`, 'u');
const NEXT_MEMBER = new RegExp(`(${JOINT})(${MEMBER})`, 'gu');
/** Members that the tagger left outside a mention. Only a slash or a hyphen tells them from a count. */
const TRAILING_MEMBERS = new RegExp(`(?:(?:/|,? and -|,? or -|, -)${MEMBER})+`, 'uy');
const FUSION = new RegExp(`^(${TAGS})-|-(${TAGS})$`);
const TAG_ALONE = new RegExp(`(?:${TAGS})(?=-| pull| fusion| tag)`, 'y');
const SEPARATOR = /[-/:.]| and |$/g;

function partOf(text: string, mention: Mention, start: number, end: number, name = text.slice(start, end)): Reading {
  return { mention: moved(text, mention, { start, end }), name };
}

const sortOf = (member: string) => (/^\d/.test(member) ? 'number' : /^[A-Z]/.test(member) ? 'letter' : 'greek');

function listMembers(text: string, mention: Mention, limit: number): Reading[] | undefined {
  TRAILING_MEMBERS.lastIndex = mention.end;
  const end = mention.end + (TRAILING_MEMBERS.exec(text)?.[0].length ?? 0);
  const [, stem, first, rest] = LIST.exec(text.slice(mention.start, end <= limit ? end : mention.end)) ?? [];
  if (!stem) return undefined;
  const restStart = mention.start + stem.length + first.length;
  const others = [...rest.matchAll(NEXT_MEMBER)];
  if (others.some(({ 2: member }) => sortOf(member) !== sortOf(first))) return undefined;
  return [
    partOf(text, mention, mention.start, restStart),
    ...others.map(({ 1: joint, 2: member, index }) => {
      const start = restStart + index + joint.length;
      return partOf(text, mention, start, start + member.length, stem + member);
    }),
  ];
}

/** Cuts a mention at separators into known names, each as long as it can be. */
function compoundParts(text: string, mention: Mention, isName: IsName): Reading[] | undefined {
  const cuts = [...mention.text.matchAll(SEPARATOR)].reverse();
  const parts: Reading[] = [];
  for (let start = 0; start < mention.text.length; ) {
    const isPart = (part: string) => part.length > 2 && /[A-Z\d]|\w{5}/.test(part) && isName(part);
    const cut = cuts.find(({ index }) => index > start && isPart(mention.text.slice(start, index)));
    if (!cut) return undefined;
    parts.push(partOf(text, mention, mention.start + start, mention.start + cut.index));
    start = cut.index + cut[0].length;
  }
  return parts;
}

/** Past this, a mention is no list of names, and only costs time. */
const LONGEST_LIST = 150;

/** A mention has one id, so one that names several genes ("Smad2/3", "Mre11-Rad50") is split, unless it is a name. */
export function readingsOf(document: Document, isName: IsName): Reading[] {
  const { text } = document;
  const mentions = mendedMentions(document, isName);
  return mentions.flatMap((mention, at) => {
    const whole = [{ mention, name: mention.text.replace(MARKUP, '') }];
    TAG_ALONE.lastIndex = mention.start;
    if (TAG_ALONE.exec(text)?.[0] === mention.text) return [];
    if (mention.text.length > LONGEST_LIST || FUSION.test(mention.text)) return whole;
    const limit = Math.min(mentions[at + 1]?.start ?? text.length, mention.start + LONGEST_LIST);
    const members = listMembers(text, mention, limit);
    if (members && (/\s/.test(mention.text) || members.every(({ name }) => isName(name)))) return members;
    return (/[-/:.]| and /.test(mention.text) && compoundParts(text, mention, isName)) || whole;
  });
}
