// Keeps countdowns ticking, as Discord's apps do. SimCord writes each one only once.

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

// The page does not say which times are countdowns. Every other kind has a clock time or a year.
const isCountdown = (element) => !/\d[:.]\d|\d{4}/.test(element.textContent);

async function updateCountdowns() {
  const response = await fetch("/clock").catch(() => null);
  if (!response?.ok) return; // The demo has ended.
  const { now, locale } = await response.json();
  const format = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  for (const element of document.querySelectorAll("time.discord-timestamp[datetime]")) {
    if (!isCountdown(element)) continue;
    const seconds = Date.parse(element.dateTime) / 1000 - now;
    const [unit, size] = UNITS.find((each) => Math.abs(seconds) >= each[1]) ?? UNITS.at(-1);
    element.textContent = format.format(Math.round(seconds / size), unit);
  }
  setTimeout(updateCountdowns, 500);
}

updateCountdowns();
