import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readAnnotated } from '../../layers/formats/readers/annotated.ts';
import { LIMITS } from '../../layers/formats/readers/limits.ts';
import { fileSource, textSource } from '../../layers/stages/read-list.ts';
import { collect, inPieces, read } from '../support/read.ts';

const PMID = '31000001';
const TITLE = 'α-Fodrin, a partner.';
const ABSTRACT = 'The mutant "failed" to bind.';
const passages = [
  { offset: 0, text: TITLE },
  { offset: 21, text: ABSTRACT },
];
const article = (inside: string, beside = '') =>
  `<PubmedArticle><MedlineCitation><PMID>${PMID}</PMID><Article>${inside}</Article>${beside}</MedlineCitation></PubmedArticle>`;
const articleSet = (records: string) => `<?xml version="1.0"?>\n<PubmedArticleSet>\n${records}\n</PubmedArticleSet>`;
const refusal = (message: string) => ({ name: 'InputError', message: expect.stringContaining(message) });

describe('the same abstract is read from', () => {
  it.each(
    Object.entries({
      JSONL: `${JSON.stringify({ pmid: Number(PMID), title: TITLE, abstract: ABSTRACT })}\n\n`,
      'JSONL with other spellings': JSON.stringify({
        ID: PMID,
        Title: TITLE,
        Abstract: ['The mutant', '"failed" to bind.'],
      }),
      'JSONL under a comment': `# exported\n${JSON.stringify({ pmid: PMID, title: TITLE, abstract: ABSTRACT })}`,
      'a JSON list': JSON.stringify([{ PMID, title: TITLE, abstract: ABSTRACT }], null, 2),
      CSV: `pmid,title,abstract\n${PMID},"${TITLE}","The mutant ""failed"" to bind."\n`,
      'CSV with semicolons and a title row': `Abstracts;;\r\n\r\nAbstract;Article Title;PubMed ID\r\n"The mutant ""failed"" to bind.";${TITLE};${PMID}\r\n`,
      'TSV without quoting': `id\ttitle\tabstract\n${PMID}\t${TITLE}\t${ABSTRACT}`,
      'TSV with quoting': `id\ttitle\tabstract\n${PMID}\t${TITLE}\t"The mutant ""failed"" to bind."`,
      'PubTator text': `${PMID}|t|${TITLE}\r\n${PMID}|a|${ABSTRACT}\r\n${PMID}\t0\t8\tα-Fodrin\tGene\t6709\r\n`,
      'BioC JSON': JSON.stringify({ source: '', documents: [{ id: PMID, passages }] }, null, 1),
      'BioC JSON in a Markdown fence': `\`\`\`json\n${JSON.stringify([{ id: PMID, passages }], null, 1)}\n\`\`\``,
      "PubTator3's JSON": JSON.stringify({ PubTator3: [{ id: PMID, passages }] }),
      'a list of BioC collections': JSON.stringify([{ documents: [{ id: PMID, passages }] }]),
      'a BioC document on a line': `${JSON.stringify({ id: PMID, passages })}\n`,
      'BioC XML': `<collection><document><id>${PMID}</id><passage><text>${TITLE}</text></passage><passage><sentence><text>${ABSTRACT}</text></sentence></passage></document></collection>`,
      'PubMed XML': articleSet(
        article(`<ArticleTitle>${TITLE}</ArticleTitle><Abstract><AbstractText>${ABSTRACT}</AbstractText></Abstract>`),
      ),
    }),
  )('%s: plain, gzipped, as UTF-16 and byte by byte', async (_, content) => {
    for (const input of [
      content,
      gzipSync(content),
      Buffer.from(`\ufeff${content}`, 'utf16le'),
      inPieces(content, 1),
    ]) {
      expect((await read(input)).documents).toMatchObject([
        { id: PMID, pmid: PMID, text: `${TITLE} ${ABSTRACT}`, titleLength: TITLE.length, mentions: [] },
      ]);
    }
  });
});

describe('a table of abstracts', () => {
  it('takes no record number for a PMID, and keeps a title that stands alone', async () => {
    const { documents } = await read(`id,title,abstract\n7,One,NA\ndraft,,\n${PMID},Two,Text`);
    expect(documents.map(({ id, pmid, text, status }) => [id, pmid, text, status])).toEqual([
      ['7', undefined, 'One ', undefined],
      ['draft', undefined, '', 'no-abstract'],
      [PMID, PMID, 'Two Text', undefined],
    ]);
  });

  it('fails a row whose letters were lost to another encoding, and no other', async () => {
    const { documents } = await read(Buffer.from('id,title,abstract\na,One,5 µM\nb,Two,Plain', 'latin1'));
    expect(documents.map(({ reason }) => reason)).toEqual([
      'input, line 2: the text is not UTF-8, or holds the mark of a lost character (U+FFFD); save the file as "CSV UTF-8", and mend any such mark',
      undefined,
    ]);
  });

  it('lets no stray quote in a TSV swallow rows', async () => {
    const { documents } = await read('id\ttitle\tabstract\na\t"Open\tOne\nb\tA 5" disc\tTwo\n');
    expect(documents.map(({ text }) => text)).toEqual(['"Open One', 'A 5" disc Two']);
  });
});

it('takes a text whole only where its title ends at a space', async () => {
  const { documents } = await read('id,title,text\na,One.,One. Two.\nb,One,"One, two."');
  expect(documents.map(({ text }) => text)).toEqual(['One. Two.', 'One One, two.']);
});

describe('PubMed XML', () => {
  it('keeps sections, inline markup and formulas in order', async () => {
    const xml = article(
      `<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue><Title>J Test</Title></Journal>
      <ArticleTitle><i>BRAF</i><sup>V600E</sup> &amp; Ca<sup>2+</sup></ArticleTitle>
      <Abstract>
        <AbstractText Label="AIM">Ser<sup>473</sup> at 007 &#x3bc;M.</AbstractText>
        <AbstractText Label="">With <mml:math>\n <mml:msub>\n <mml:mi>K</mml:mi>\n <mml:mi>d</mml:mi>\n </mml:msub>\n</mml:math> low.</AbstractText>
        <CopyrightInformation>Not the abstract.</CopyrightInformation>
      </Abstract>
      <AuthorList><Author><LastName>Doe</LastName></Author></AuthorList>`,
      '<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"><PMID>32000002</PMID></CommentsCorrections></CommentsCorrectionsList>',
    );
    expect((await read(articleSet(xml))).documents).toMatchObject([
      {
        id: PMID,
        text: 'BRAF(V600E) & Ca2+ AIM: Ser473 at 007 μM. With Kd low.',
        citation: { year: 1998, journal: 'J Test', firstAuthor: 'Doe', retracted: true },
      },
    ]);
  });

  it('accounts for books, empty records and deletions', async () => {
    const book =
      '<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>A book</BookTitle></Book></BookDocument></PubmedBookArticle>';
    const { documents } = await read(
      articleSet(`${book}${article('')}<DeleteCitation><PMID>6</PMID></DeleteCitation>`),
    );
    expect(documents.map(({ id, text, status }) => [id, text, status])).toEqual([
      ['5', 'A book ', undefined],
      [PMID, '', 'no-abstract'],
      ['6', '', 'not-found'],
    ]);
  });
});

it('reads labels: ids in each spelling, pairs, and relevance', async () => {
  const pubtator = 'x|t|A and B\nx|a|\nx\t0\t1\tA\tGene\t1(Tax:9606);2\nx\t6\t7\tB\tGene\t-\nx\tBind\t1\t2\n';
  expect(await collect(readAnnotated(textSource('input', pubtator)))).toMatchObject([
    {
      annotations: [
        { start: 0, end: 1, ids: ['1', '2'] },
        { start: 6, end: 7, ids: [] },
      ],
      relations: [['1', '2']],
    },
  ]);
  const xml = `<collection><document><id>x</id><infon key="relevant">No</infon><infon key="confidence">0.8</infon>
    <passage><offset>0</offset><text>T</text></passage>
    <passage><offset>10</offset><text>A</text><annotation><infon key="NCBI GENE">1</infon><location offset="10" length="1"/><text>A</text></annotation></passage>
    <relation><infon key="Gene1">1</infon><infon key="gene2">2</infon></relation></document></collection>`;
  expect(await collect(readAnnotated(textSource('input', xml)))).toMatchObject([
    { annotations: [{ start: 2, end: 3, ids: ['1'] }], relations: [['1', '2']], relevant: false, confidence: 0.8 },
  ]);
});

describe('a malformed file gets its name, the line and the cause', () => {
  it.each([
    ['{"id":"a","title":"x"}\n{"id":"b",}\n', 'input, line 2: the JSON is malformed'],
    ['{"id":"a","title":{"en":"x"}}', 'input, line 1: "title" must be text'],
    ['{\n"documents": [\n{"id": x}]}', 'input, line 3: the JSON is malformed'],
    ['{"documents": [\n{"id": "1", "passages": [', 'input, line 2: the JSON ends early'],
    [
      '{"documents": [\n{"id": "1", "passages": [{"text": 5}]}]}',
      'input, line 2: the document that ends here does not have the shape',
    ],
    ['{"documents": [{"passages": []}]}', 'input, line 1: the BioC document has no id'],
    [articleSet(article('<ArticleTitle>a <i>b</ArticleTitle>')), 'input, line 3: the XML is malformed'],
    [articleSet(article('')).slice(0, -10), 'input, line 4: the XML ends early'],
    [
      `<!DOCTYPE x [<!ENTITY e SYSTEM "other.txt">]>\n<PubmedArticleSet>${article('&e;')}</PubmedArticleSet>`,
      'line 2: the XML is malformed: undefined entity',
    ],
    ['1|t|One\nstray text\n', 'input, line 2: expected a title, an abstract, or a mention or relation of 1'],
    ['id,title,abstract\na,"One\nwrapped",x\nb,"Open,y\n', 'input, line 4: a quote opens in this row'],
    ['id,title,abstract\na,"Open,x\nb,"Two",y\n', 'input, line 2: a quote opens in this row'],
    [gzipSync('31000001\n'.repeat(100)).subarray(0, 25), 'input: the gzip data ends early'],
    [fileSource('no-such-file'), 'no-such-file: there is no such file'],
    [fileSource('.'), '.: this is a folder'],
  ])('%#', async (content, message) => {
    await expect(read(content)).rejects.toMatchObject(refusal(message));
  });
});

describe('limits', () => {
  const long = 'x'.repeat(LIMITS.lineLength + 1);

  it('cost a long JSONL line only its own document', async () => {
    const { documents } = await read(inPieces(`{"id":"a","title":"${long}"}\n{"id":"b","title":"Two"}`, 65_536));
    expect(documents).toMatchObject([
      {
        id: 'a',
        status: 'failed',
        reason: 'input, line 1: the line is longer than the limit of 10,000,000 characters',
      },
      { id: 'b', text: 'Two ' },
    ]);
  });

  it.each([
    ['1|t|One\n1|a|', 'line 2: the line is longer than the limit of 10,000,000'],
    ['<collection>\n<document>', 'line 2: the record is longer than the limit of 50,000,000'],
    ['{"documents": [\n{"id": "', 'line 2: the record is longer than the limit of 50,000,000'],
  ])('stop a text that never ends after %j', async (start, message) => {
    function* endless() {
      yield Buffer.from(start);
      while (true) yield Buffer.alloc(65_536, 'x');
    }
    const source = { name: 'input', open: () => Readable.from(endless()) };
    await expect(read(source)).rejects.toMatchObject(refusal(message));
  });

  it.each([
    ['a row', () => inPieces(`id,title\na,${long}x`, 65_536), 'line 2: the row is longer than the limit of 10,000,000'],
    ['nesting', () => articleSet(article('<i>'.repeat(5000))), 'deeper than the limit of 200 levels'],
    ['expansion', () => gzipSync(articleSet(' '.repeat(30_000_000))), 'expands past the limit of 500 times'],
  ])('are named: %s', async (_, content, message) => {
    await expect(read(content())).rejects.toMatchObject(refusal(message));
  });
});
