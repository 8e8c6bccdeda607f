export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function printTable(title: string, header: string[], rows: string[][]): void {
  console.log(`### ${title}\n\n${markdownTable(header, rows)}\n`);
}

/** The tables that a command line names, or all of them. */
export function chosenTables<Table>(tables: Record<string, Table>, names: string[]): Table[] {
  const unknown = names.find((name) => !Object.hasOwn(tables, name));
  if (unknown) throw new Error(`There is no table "${unknown}". The tables are ${Object.keys(tables).join(', ')}.`);
  return names.length > 0 ? names.map((name) => tables[name]) : Object.values(tables);
}
