export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function printTable(title: string, header: string[], rows: string[][]): void {
  console.log(`### ${title}\n\n${markdownTable(header, rows)}\n`);
}
