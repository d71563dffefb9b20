// Only the browser knows its reader's time zone.
const format = new Intl.DateTimeFormat(undefined, {
  year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});
for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
for (const input of document.getElementsByName("zone")) input.value = format.resolvedOptions().timeZone;
