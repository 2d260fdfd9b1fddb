// Writes small .xlsx files for tests.
import { zipSync } from "fflate";

export function makeTextRow(row: number, ...cells: string[]): string {
  const formatCell = (text: string, index: number) =>
    `<c r="${"ABCDEF"[index]}${row}" t="inlineStr"><is><t>${text}</t></is></c>`;
  return `<row r="${row}">${cells.map(formatCell).join("")}</row>`;
}

/** From each sheet's name to its rows' XML. Styles 1 to 3 are a date, a percentage and euros. */
export function makeWorkbook(sheets: Record<string, string>): Uint8Array {
  const mapSheets = (write: (name: string, index: number) => string) =>
    Object.keys(sheets).map(write).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts: Record<string, string> = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${mapSheets((name, index) => `<sheet name="${name}" r:id="s${index}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${mapSheets((_, index) => `<Relationship Id="s${index}" Type="${type}/worksheet" Target="${index}.xml"/>`)}</Relationships>`,
    "xl/styles.xml":
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0.00 [$€-407]"/></numFmts>' +
      '<cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="10"/><xf numFmtId="164"/></cellXfs></styleSheet>',
  };
  for (const [index, rows] of Object.values(sheets).entries()) {
    parts[`xl/${index}.xml`] = `<worksheet><sheetData>${rows}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, Buffer.from(xml)])));
}
