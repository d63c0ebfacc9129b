/** A form's values as the address holds them, and its errors. */

import { create } from "./dom.js";

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** A control by its name, and its place among those of that name. */
export interface Field {
  name: string;
  index?: number;
}

function controls(form: HTMLFormElement): Control[] {
  return [...form.querySelectorAll<Control>("[name]")];
}

function isCheckbox(control: Control): control is HTMLInputElement {
  return control.type === "checkbox";
}

export function valuesOf(form: HTMLFormElement): URLSearchParams {
  const values = new URLSearchParams();
  for (const control of controls(form)) {
    const value = isCheckbox(control) ? (control.checked ? "1" : "") : control.value;
    if (value !== "" || control.getAttribute("value")) values.append(control.name, value);
  }
  return values;
}

/** Sets every control. One that `values` leaves out gets its default. */
export function restore(form: HTMLFormElement, values: URLSearchParams): void {
  const seen = new Map<string, number>();
  for (const control of controls(form)) {
    const index = seen.get(control.name) ?? 0;
    seen.set(control.name, index + 1);
    const value = values.getAll(control.name)[index];
    if (isCheckbox(control)) control.checked = value === "1";
    else control.value = value ?? control.getAttribute("value") ?? "";
    // An option that changes the answer is never hidden.
    if (value) control.closest("details")?.setAttribute("open", "");
  }
}

export function clearError(): void {
  document.getElementById("error")?.remove();
  for (const control of document.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/** Shows an error beside its field, or else at the form's end. */
export function showError(form: HTMLFormElement, message: string, field?: Field): void {
  clearError();
  const isNamed = (control: Control): boolean => control.name === field?.name;
  // Blank controls are left out of the values, and so out of the count.
  const named = controls(form).filter(isNamed);
  const control = named.filter(({ value }) => value !== "")[field?.index ?? 0] ?? named[0];
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", "error");
  control?.closest("details")?.setAttribute("open", "");
  const error = create("p", { id: "error", className: "error", role: "alert" }, message);
  (control?.closest(".field") ?? form).append(error);
}
