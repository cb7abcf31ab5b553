// Runs the asktui command and reads its JSON lines.

import { execFile, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";

export interface Job {
	args: string[];
	request?: unknown;
	cwd: string;
	variables: Record<string, string>;
	signal: AbortSignal;
}

export interface Result {
	status: string;
	text: string;
	transcript?: string;
	comments?: object[];
	attachments?: { path: string; mimeType: string }[];
}

export interface Row {
	kind: string;
	text: string;
	selected?: boolean;
	description?: string;
	preview?: string;
}

export type Prompt = { title: string; seconds?: number; error?: string } & (
	| { prompt: "select"; rows: Row[]; multi: boolean }
	| { prompt: "input"; text: string; secret?: boolean; placeholder?: string }
);

export type Reply = { row: number } | { text: string } | { cancel: true };

/** Gives no reply when there is none to give. `ended` aborts once asktui no longer wants one. */
export type Host = (prompt: Prompt, ended: AbortSignal) => Promise<Reply | undefined>;

const STATUS_OF_EXIT_CODE = new Map<number | null, string>([
	[0, "answered"],
	[4, "chat"],
	[130, "cancelled"],
	[143, "dismissed"],
]);

/** Written beside this file by `asktui setup pi`. */
export function installation(): { command: string[]; description: string[] } {
	return JSON.parse(readFileSync(new URL("installation.json", import.meta.url), "utf8"));
}

export function failed(result: Result): boolean {
	return ["error", "invalid", "unavailable"].includes(result.status);
}

export async function requestSchema(): Promise<object> {
	const [program, ...args] = installation().command;
	const { stdout } = await promisify(execFile)(program, [...args, "schema"]);
	const schema = JSON.parse(stdout);
	delete schema.$schema;
	// These two require `questions`. Nothing is required here, since a document needs no questions.
	delete schema.if;
	delete schema.then;
	return schema;
}

/** With a `host`, asktui sends it menus; without one, asktui draws on the terminal. */
export function runAsktui(job: Job, host?: Host): Promise<Result> {
	const [program, ...args] = installation().command;
	const route = ["--via", host ? "stdio" : "tty", "--no-transcript"];
	const child = spawn(program, [...args, ...job.args, ...route], {
		cwd: job.cwd,
		env: { ...process.env, ...job.variables },
		signal: job.signal,
	});
	const ended = new AbortController();
	let result: Result | undefined;
	let report = "";
	let complaints = "";
	let unfinishedLine = "";

	async function receive(line: string) {
		// On a terminal, `asktui configure` reports in words.
		if (!line.startsWith("{")) {
			report += line;
			return;
		}
		const message = JSON.parse(line);
		if ("status" in message) {
			result = message;
			return;
		}
		const reply = await host?.(message, ended.signal);
		if (reply && !ended.signal.aborted) child.stdin.write(`${JSON.stringify(reply)}\n`);
	}

	function giveUp(error: unknown) {
		result ??= { status: "error", text: `The question could not be asked: ${error}` };
		child.kill();
	}

	// Not readline, which also breaks lines at U+2028.
	child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
		const lines = (unfinishedLine + chunk).split("\n");
		unfinishedLine = lines.pop() ?? "";
		for (const line of lines) receive(line).catch(giveUp);
	});
	child.stderr.setEncoding("utf8").on("data", (chunk: string) => (complaints += chunk));
	child.on("error", (error) => (complaints += error.message));
	child.stdin.on("error", () => {}); // It left early; its result or stderr says why.
	if (job.request !== undefined) child.stdin.write(`${JSON.stringify(job.request)}\n`);
	if (!host) child.stdin.end();

	function finalResult(code: number | null, signal: string | null): Result {
		if (result) return result;
		if (report) return { status: STATUS_OF_EXIT_CODE.get(code) ?? "error", text: report };
		const text = `asktui ended (${signal ?? code}) without an answer. ${complaints}`.trim();
		return { status: job.signal.aborted ? "dismissed" : "error", text };
	}

	return new Promise((resolve) => {
		child.on("close", (code, signal) => {
			ended.abort();
			resolve(finalResult(code, signal));
		});
	});
}
