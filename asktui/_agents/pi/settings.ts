// Passes pi's own settings for asking on to asktui, which judges their values.

import { readFileSync } from "node:fs";
import { join } from "node:path";

type Flag = boolean | string | undefined;

const FALLBACKS = { timeoutSeconds: "ASKTUI_FALLBACK_TIMEOUT", notify: "ASKTUI_FALLBACK_NOTIFY" };

export function settingFlags(timeout: Flag, notify: Flag): string[] {
	return [...(timeout === undefined ? [] : [`--timeout=${timeout}`]), ...(notify ? ["--notify"] : [])];
}

/** `ask-tool.json` ranks below all of the person's other settings. A fault in it never stops a question. */
export function fallbackVariables(agentDir: string, warn: (fault: string) => void): Record<string, string> {
	const path = join(agentDir, "ask-tool.json");
	try {
		const settings = JSON.parse(decode(readFileSync(path)));
		if (typeof settings !== "object" || settings === null || Array.isArray(settings)) {
			throw new Error("it should hold a JSON object");
		}
		const given = Object.entries(FALLBACKS).filter(([name]) => (settings[name] ?? null) !== null);
		return Object.fromEntries(given.map(([name, variable]) => [variable, String(settings[name])]));
	} catch (error) {
		const { code, message } = error as NodeJS.ErrnoException;
		if (code !== "ENOENT") warn(`${path} is ignored: ${message}`);
		return {};
	}
}

function decode(bytes: Uint8Array): string {
	const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
	return new TextDecoder(encoding).decode(bytes);
}
