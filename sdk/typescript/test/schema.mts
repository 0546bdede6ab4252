// The table that the manual's Drizzle example imports.
import { pgTable, text } from "drizzle-orm/pg-core";

export const invoices = pgTable("invoices", {
  id: text().primaryKey(),
  customer: text().notNull(),
  status: text().notNull(),
});
