import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { createDocument } from '../../layers/document/document.ts';
import { distinct } from '../../layers/stages/read-list.ts';
import { collect, read } from '../support/read.ts';
import { workbook } from '../support/workbook.ts';

const [A, B] = ['31000001', '9000002'];

describe('the same two PMIDs are read from', () => {
  it.each(
    Object.entries({
      'one a line': `${A}\n${B}\n`,
      commas: `${A}, ${B},`,
      'spaces and a word': `${A} and\u00a0${B}`,
      labels: `PMID: ${A}\npubmed:${B}`,
      'one label for all': `PMIDs: ${A}; ${B}`,
      'a label before commas': `PMID,${A},${B}`,
      links: `https://pubmed.ncbi.nlm.nih.gov/${A}/?from_pos=2\nhttp://www.ncbi.nlm.nih.gov/pubmed/${B}`,
      "links through a library's proxy": `https://pubmed-ncbi-nlm-nih-gov.proxy.example.edu/${A}/\nhttps://pubmed.ncbi.nlm.nih.gov.proxy.example.edu:2048/${B}`,
      'a JSON list in a Markdown fence': `\`\`\`json\n[${A},\n  // the second\n"${B}"]\n\`\`\`\n`,
      'a qualified column beside long gene ids': `Source_PMID\tGene ID\n${A}\t1001234\n${B}\t1001235`,
      'the plain column of two': `Citing PMID,PMID\n7654321,${A}\n7654322,${B}`,
      'a column of references': `Gene,Reference\nTP53,PMID:${A}\nMDM2,PubMed:${B}`,
      'a table with a row of totals': `Title,PMID,Citations\nOne,${A},2\nTwo,${B},3\nTotal,40000003,5`,
      'a PubMed query': `${A}[pmid] OR ${B}[uid]`,
      'a data frame': `${A}.0\n${B}.0`,
      'an R vector': `c("${A}", "${B}")`,
      'a Python list': `['${A}', '${B}']`,
      'a JSON list': `[${A}, "${B}"]`,
      comments: `# from 2019, 12345678\n${A} # see 7654321\n// PMID list\n${B}`,
      'a title': `My PMID list\n\n${A}\n${B}`,
      'a numbered list': `1. ${A}\n2) ${B}`,
      bullets: `- ${A}\n* ${B}`,
      'numbered rows': `0,${A}\n1,${B}`,
      'rows with years': `${A}\t2019\n${B}\t2020`,
      notes: `${A} Smith 2019, page 12\nJones et al. 2020;12:345 PMID: ${B}.`,
      'a heading and thousands separators': 'PMID\n"31,000,001"\n9.000.002',
      'a BOM and CRLF': `\ufeff${A}\r\n\r\n${B}\r\n`,
      'CR alone': `${A}\r${B}\r`,
      'UTF-16': Buffer.from(`\ufeffPMID\tYear\r\n${A}\t2019\r\n${B}\t2020\r\n`, 'utf16le'),
      'Windows-1252': Buffer.from(`Author;PMID\r\nMüller;${A}\r\nPeña;${B}`, 'latin1'),
      gzip: gzipSync(`${A}\n${B}`),
      'title rows and empty rows': `"Search, 2019",,\n,,\nNo., pubmed id ,Year\n1,${A},2019\n,,\n2,${B},2020`,
      'a separator hint': `sep=;\nYear;PMID\n2019;${A},0\n2020;="${B}"`,
      bars: `id|Medline PMID\n7000001|${A}\n7000002|${B}`,
      'pandas with its index': `,pmid\n0,${A}\n1,${B}`,
      "R's write.table": `"year" "pmid"\n"1" 2019 ${A}\n"2" 2020 ${B}`,
      'joined exports': `PMID,Year\n${A},2019\nPMID,Year\n${B},2020`,
      'two in a cell': `Gene,PMIDs\n7157,"${A}; ${B}"`,
      'links and notes in a table': `Key,Title,Url,Extra\nK1,One,https://pubmed.ncbi.nlm.nih.gov/${A}/,\nK2,Two,,PMID: ${B} PMCID: PMC7654321`,
      'wrapped citations': `1: Doe J. A first made-up paper about binding. J Test.\n2020.\nPMID: ${A}; PMCID: PMC1234567.\n\n2: Roe R. Another. J Test. 2020 Sep\n25. doi: 10.1/2. PMID:\n${B}.`,
      "PubMed's tagged format": `\nPMID- ${A}\nTI  - One\nCIN - J Test. PMID: 7654321\n\nPMID- ${B}\nTI  - Two\n`,
      'RIS from Embase and Scopus': `TY  - JOUR\nU2  - L2000000001\nC5  - ${A}\nER  - \nTY  - JOUR\nDB  - Scopus\nC7  - 1234567\nC2  - ${B}\nER  - `,
      'RIS from Cochrane and EndNote': `Record #1\nTY  -  JOUR\nC3  -  PUBMED ${A},EMBASE 600000001\nER  -\nTY  - JOUR\nID  - 889\nC2  - 7654321\nAN  - ${B}\nDP  - NLM\nER  -`,
      BibTeX: `@article{a,\n  year = {2019},\n  pmid = {${A}}\n}\n@article{b,\n  pmid = "${B}"\n}`,
      'a workbook': workbook({
        About: [['Made in', 2019]],
        Papers: [['My papers'], [], ['Year', 'PMID'], [2019, Number(A)], [2020, B]],
      }),
      'a workbook without a header': workbook({ Sheet1: [[Number(A)], [Number(B)]] }),
    }),
  )('%s', async (_, content) => {
    const { documents } = await read(content);
    expect(documents.map(({ pmid, text }) => [pmid, text])).toEqual([
      [A, ''],
      [B, ''],
    ]);
  });
});

describe('what is not a PMID', () => {
  it('is counted and named, and costs only its own line', async () => {
    const { ids, notices } = await read(`2019\n${A}\nPMC7654321\n10.1000/1234567\n3100x001\n3.1E+07\n${B}\n`);
    expect(ids).toEqual([A, B]);
    expect(notices[0].split('\n')).toEqual([
      'input: passed over 5 records without a PMID:',
      '  line 1: "2019" (it looks like a year; write "PMID: 2019" if it is not)',
      '  line 3: "PMC7654321" (a PMC id is not a PMID)',
      '  line 4: "10.1000/1234567" (a DOI is not a PMID)',
      '  line 5: "3100x001"',
      '  line 6: "3.1E+07" (a spreadsheet has rounded the number; format the column as text)',
    ]);
  });

  it('is named by its title in a table', async () => {
    const { notices } = await read(`Title,PMID\n"One,\r\nwrapped",${A}\nA poster,\n`);
    expect(notices).toEqual(['input: passed over 1 record without a PMID:\n  line 4: "A poster" (its PMID is empty)']);
  });

  it('does not include a year-like number in a run of short ones', async () => {
    const pmids = Array.from({ length: 2200 }, (_, at) => String(at + 1));
    expect((await read(pmids.join('\n'))).ids).toEqual(pmids);
  });

  it('does not include short PMIDs that stand alone or are labelled', async () => {
    expect((await read('98,99,100,101\n789.0\nPMID: 2019')).ids).toEqual(['98', '99', '100', '101', '789', '2019']);
  });

  it.each([
    ['', 'input: the file holds no PMIDs or documents'],
    ['PMID: 31,000,001, 9,000,002', 'line 1: "31,000,001" may be one PMID or three'],
    ['2018\n2019\n', 'it looks like a year'],
    ['Gene ID\n7157\n4193', 'input, line 1: the list is headed "Gene ID"'],
    ['Record,Year\n1234567,2019\n', 'the table has no column named "PMID"'],
    ['TY  - JOUR\nID  - 1234567\nDO  - 10.1000/1\nER  - ', 'it has only a DOI'],
    ['31,000,001\n', 'input, line 1: "31,000,001" may be one PMID or three'],
    [`PMID,PubMed ID\n${A},${B}`, 'input, line 2: two columns hold PMIDs'],
    [`Title,PMID,Year\nOne, 2,${A},2019`, 'input, line 2: the row has 4 cells and the header 3'],
    [workbook({ Sheet1: [[1234567, 7654321]] }), 'none is headed "PMID"'],
    [Buffer.from(zipSync({ 'list.txt': strToU8(A) })), 'this zip archive is not an .xlsx workbook'],
    ['%PDF-1.7 1234567', 'this is a PDF'],
    [Buffer.from(`${A}\n`, 'utf16le'), 'UTF-16 without a byte order mark'],
    ['<!DOCTYPE html><html>1234567</html>', 'this is a web page'],
  ])('gets a message that says why (%#)', async (content, message) => {
    await expect(read(content)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(message),
    });
  });
});

it('keeps each distinct input once, and loses no text whose id is taken', async () => {
  const notices = [];
  const inputs = [[A], ['a', 'One'], [B], [A, 'Again'], ['a', 'One'], ['a', 'Two']].map(([id, title]) =>
    createDocument(id, title),
  );
  const kept = await collect(distinct(inputs, { onNotice: (message) => notices.push(message) }));
  expect(kept.map(({ id }) => id)).toEqual([A, 'a', B, 'a#2']);
  expect(notices).toEqual([
    `left out 2 repeats of an earlier input: ${A}, a`,
    'renamed 1 text whose id was taken: a#2',
  ]);
});
