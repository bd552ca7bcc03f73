package bind

import "fmt"

// TooLong returns the error for an input past MaxBytes.
func (c *Codec) TooLong() error {
	return Refusal(CodeLimit, fmt.Sprintf("the input is longer than %d bytes (MaxBytes)", c.options.MaxBytes), nil)
}

// TooMany returns the error for an input past MaxPairs.
func (c *Codec) TooMany() error {
	return Refusal(CodeLimit, fmt.Sprintf("the input has more than %d pairs or list items (MaxPairs)", c.options.MaxPairs), nil)
}

// containersPerPair bounds the memory that deep keys can claim.
const containersPerPair = 5

func (c *Codec) tooBranched() error {
	const format = "the input makes more than %d rows, lists and maps (%d times MaxPairs)"
	return Refusal(CodeLimit, fmt.Sprintf(format, c.maxContainers, containersPerPair), nil)
}

func (c *Codec) tooDeep(key string, offset int) error {
	subject := ""
	if key == "" {
		subject = "a key "
	}
	message := fmt.Sprintf("%shas more than %d segments (MaxDepth)", subject, c.options.MaxDepth)
	return Errors{{Key: key, Code: CodeLimit, Message: message, Offset: offset}}
}

// Limits returns MaxBytes and MaxPairs with their defaults filled in.
func (c *Codec) Limits() (maxBytes, maxPairs int) { return c.options.MaxBytes, c.options.MaxPairs }
