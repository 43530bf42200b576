CREATE TABLE `repositories` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`lower_name` text NOT NULL,
	`installation_id` integer NOT NULL,
	`is_private` integer NOT NULL,
	`removed_at` integer,
	`observed_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `repositories_by_name` ON `repositories` (`lower_name`);--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `repository_settings` (
	`repository_id` integer NOT NULL,
	`key` text NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`repository_id`, `key`)
);
--> statement-breakpoint
CREATE TABLE `personal_keys` (
	`user_id` integer PRIMARY KEY NOT NULL,
	`sealed` text NOT NULL,
	`connected_at` integer NOT NULL
);
