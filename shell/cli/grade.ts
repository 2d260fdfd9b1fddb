import { readFile } from "node:fs/promises";
import { InputError } from "../api/errors.ts";
import { writeGrades } from "../api/lessons.ts";
import { findFragment } from "../share/link.ts";
import { type Command, parseCommandLine, readInput } from "./command.ts";

export const grade: Command = {
  summary: "grade students' submissions",
  help: `Usage: coppice grade LESSON FILE... [--json] > gradebook.csv

Grades each FILE against the teacher's file LESSON, and prints the gradebook as CSV. A FILE is a
submission, a zip of them, a text file with links, or a link. One that cannot be graded is named
on standard error, and the others still are.

  --json  print {"students": ..., "errors": ...}`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, { json: { type: "boolean" } });
    const [lessonPath, ...paths] = positionals;
    if (lessonPath === undefined || paths.length === 0)
      throw new InputError("Give a LESSON and at least one FILE; see --help.");
    const files = [];
    for (const [index, path] of paths.entries()) {
      files.push(
        findFragment(path) === undefined
          ? { name: path, bytes: await readFile(path).catch(() => undefined) }
          : { name: `link ${index + 1}`, bytes: new TextEncoder().encode(path) },
      );
    }
    const { json, csv } = await writeGrades(await readInput(lessonPath), files);
    process.stdout.write(values.json ? json : csv);
    // JSON escapes any control characters that a student has written.
    for (const { file, message } of values.json ? [] : JSON.parse(json).errors)
      console.error(JSON.stringify(`${file}: ${message}`).slice(1, -1));
  },
};
