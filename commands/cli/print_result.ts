import { Refusal } from "../../platform/model/errors/refusal.ts";
import { saveFile } from "../../platform/store/files.ts";
import { picturePath } from "../../platform/store/pictures.ts";
import { refused, textOf, type ToolResult } from "../runtime/result.ts";
import { EXIT } from "./exit.ts";
import { print, printJson } from "./output.ts";

interface Format {
  /** JSON is for a pipe, and text for a terminal. */
  json: boolean;
  /** Where the picture is wanted. */
  pictureFile?: string;
}

/** The fields that tell of a result's picture. */
interface PictureFields {
  screenshot_mime_type?: string;
  screenshot_file_path?: string;
  screenshot_png_b64?: string;
}

/** Saves a result's picture if a file is wanted. A terminal cannot show one, so there a file always is. */
function deliverPicture(result: ToolResult, { json, pictureFile }: Format): PictureFields {
  const image = result.content.findLast((part) => part.type === "image");
  if (!image) {
    const savedByTool = pictureFile !== undefined && result.structuredContent.screenshot_file_path === pictureFile;
    return savedByTool ? { screenshot_file_path: pictureFile } : {};
  }
  if (json && !pictureFile) return { screenshot_mime_type: image.mimeType, screenshot_png_b64: image.data };
  const file = pictureFile ?? picturePath(image.mimeType.replace("image/", ""));
  saveFile(file, Uint8Array.fromBase64(image.data));
  return { screenshot_mime_type: image.mimeType, screenshot_file_path: file };
}

/** Prints a call's result, and returns the exit code. */
export function printResult(result: ToolResult, format: Format): number {
  let picture: PictureFields;
  try {
    picture = deliverPicture(result, format);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The call itself has happened, so its answer is kept beside the failure.
    const details = { result: result.structuredContent };
    const failure = new Refusal(error.code, { message: error.message, next: error.next, details });
    return printResult(refused(failure), { json: format.json });
  }
  if (format.json) {
    printJson({ ...result.structuredContent, ...picture });
  } else {
    const lines = [textOf(result).trimEnd()];
    if (picture.screenshot_file_path) lines.push(`Screenshot: ${picture.screenshot_file_path}`);
    print(lines.join("\n"));
  }
  // A script that goes by the exit code must not take half a text for the whole.
  const isPartial = result.structuredContent.effect === "partial";
  return result.isError || isPartial ? EXIT.failed : EXIT.ok;
}
