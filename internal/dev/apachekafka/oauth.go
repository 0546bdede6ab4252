package apachekafka

// oauthProperties make the OAUTH listener take unsigned JWTs, and end a session when
// its token expires. Its users have only what ACLs allow, and the other listeners have everything.
var oauthProperties = map[string]string{
	"listener.name.oauth.sasl.enabled.mechanisms": "OAUTHBEARER",
	"listener.name.oauth.oauthbearer.sasl.jaas.config": "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required " +
		`unsecuredLoginStringClaim_sub="broker" unsecuredValidatorRequiredScope="` + Scope + `";`,
	"connections.max.reauth.ms": "3600000",
	"authorizer.class.name":     "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
	"super.users":               "User:ANONYMOUS",
}

// Scope is what the brokers demand of a token.
const Scope = "kafka"
