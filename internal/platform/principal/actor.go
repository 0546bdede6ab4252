package principal

// Customer is the actor of a portal link that names none.
const Customer = "link:portal"

// AdminToken is the holder of api.admin_token.
var AdminToken = Principal{Actor: "admin_token", Role: Admin}

// OfKey is the holder of a tenant's API key.
func OfKey(tenant, keyID string) Principal {
	return Principal{Actor: "key:" + keyID, Role: Admin, Tenant: tenant}
}
