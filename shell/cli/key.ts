import { writeAnswerKey } from "../api/lessons.ts";
import { type Command, getSinglePath, parseCommandLine, readInput } from "./command.ts";

export const key: Command = {
  summary: "print a lesson's expected answers",
  help: `Usage: coppice key LESSON [--student ID] [--json]

Prints the expected answer to each question of the teacher's file LESSON.

  --student ID  on that student's rows (default: on all rows, with the lesson's own seed)
  --json        print {"answers": ..., "ties": ...}, each by question id`,

  async run(args) {
    const { values, positionals } = parseCommandLine(args, {
      student: { type: "string", default: "" },
      json: { type: "boolean", default: false },
    });
    process.stdout.write(
      await writeAnswerKey(
        await readInput(getSinglePath(positionals, "LESSON")),
        values.student,
        values.json,
      ),
    );
  },
};
