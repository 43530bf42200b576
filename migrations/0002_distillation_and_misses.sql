CREATE TABLE `distillations` (
	`repository_id` integer PRIMARY KEY NOT NULL,
	`round` integer DEFAULT 0 NOT NULL,
	`rejections_read` text DEFAULT '[]' NOT NULL,
	`misses_read` text DEFAULT '[]' NOT NULL,
	`retry_at` integer
);
--> statement-breakpoint
CREATE TABLE `learning_matches` (
	`finding_id` text PRIMARY KEY NOT NULL,
	`learning_id` integer NOT NULL,
	`repository_id` integer NOT NULL,
	`is_audit` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `learning_matches_by_learning` ON `learning_matches` (`learning_id`);--> statement-breakpoint
CREATE TABLE `misses` (
	`id` text PRIMARY KEY NOT NULL,
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`source` text NOT NULL,
	`by_number` integer,
	`comment_id` integer,
	`summary` text NOT NULL,
	`evidence` text,
	`paths` text NOT NULL,
	`line` integer,
	`state` text NOT NULL,
	`finding_number` integer,
	`hidden_by` text,
	`suspended` text NOT NULL,
	`head_sha` text NOT NULL,
	`base_sha` text,
	`fix_sha` text,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `misses_by_time` ON `misses` (`repository_id`,`at`,`id`);--> statement-breakpoint
CREATE TABLE `learning_replays` (
	`repository_id` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`user_id` integer NOT NULL,
	`budget_usd` real NOT NULL,
	`started_at` integer NOT NULL,
	`result` text,
	`error` text
);
--> statement-breakpoint
ALTER TABLE `learnings` ADD `sources` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `learnings` ADD `trial` text;