// Passes pi's own settings for asking on to asktui, which judges their values.

import { readFileSync } from "node:fs";
import { join } from "node:path";

type Flag = boolean | string | undefined;

const FALLBACKS = { timeoutSeconds: "ASKTUI_FALLBACK_TIMEOUT", notify: "ASKTUI_FALLBACK_NOTIFY" };

export function settingFlags(timeout: Flag, notify: Flag): string[] {
	const flags: string[] = [];
	if (timeout !== undefined) flags.push(`--timeout=${timeout}`);
	if (notify) flags.push("--notify");
	return flags;
}

/** `ask-tool.json` ranks below all of the person's other settings. A fault in it never stops a question. */
export function fallbackVariables(agentDir: string, warn: (fault: string) => void): Record<string, string> {
	const path = join(agentDir, "ask-tool.json");
	try {
		const settings = JSON.parse(decode(readFileSync(path)));
		if (typeof settings !== "object" || settings === null || Array.isArray(settings)) {
			throw new Error("it should hold a JSON object");
		}
		const variables: Record<string, string> = {};
		for (const [name, variable] of Object.entries(FALLBACKS)) {
			const value = settings[name];
			if (value !== undefined && value !== null) variables[variable] = String(value);
		}
		return variables;
	} catch (error) {
		const { code, message } = error as NodeJS.ErrnoException;
		if (code !== "ENOENT") warn(`${path} is ignored: ${message}`);
		return {};
	}
}

/** By its byte order mark. */
function decode(bytes: Uint8Array): string {
	if (bytes[0] === 0xff) return new TextDecoder("utf-16le").decode(bytes);
	if (bytes[0] === 0xfe) return new TextDecoder("utf-16be").decode(bytes);
	return new TextDecoder("utf-8").decode(bytes);
}
