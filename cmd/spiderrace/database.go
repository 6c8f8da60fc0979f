package main

// database holds the flags that say where the data is.
type database struct {
	DatabaseURL string `env:"SPIDERRACE_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"A Postgres to use. Without it, a private one runs under the data folder."`
	DataDir     string `env:"SPIDERRACE_DATA_DIR" placeholder:"DIR" help:"The data folder. Default: the platform's user data folder; for root, its system-wide one."`
}
